// The ledger. It knows nothing of requests: it counts what each party has after a transaction, and
// compares that with what they had.
#include "proto/shapes.h"
#include "turn.h"

// More than a record, or one of its moves, takes with the simulator's short names.
enum { RECORD_BYTES_MAX = 100, MOVE_BYTES_MAX = 60 };

OwnerKind party_kind(int party) {
    if (party >= FIRST_MAILBOX) {
        return OWNER_MAILBOX;
    }
    return party < PLAYERS ? OWNER_PLAYER : OWNER_CHEST;
}

HolderName party_name(int party) {
    return party == NOBODY ? (HolderName){""} : holder_name(party % FIRST_MAILBOX);
}

const char *cause_name(int cause) {
    if (cause == BY_BIRTH || cause == BY_EXPIRY) {
        return cause == BY_BIRTH ? "birth" : "expiry";
    }
    return section_name(cause);
}

static void count_rack(const Rack *rack, int party, Holdings *holdings) {
    for (int i = 0; rack && i < rack->used; i++) {
        const Lot *lot = &rack->lots[i];
        if (lot->count) {
            LIST_ADD(*holdings, (Holding){party, lot->item, lot->identity, lot->count});
            count_rack(lot->contents, party, holdings);
        }
    }
}

static void count_party(const Model *model, int party, Holdings *holdings) {
    if (party >= FIRST_MAILBOX) {
        const Mailbox *mailbox = &model->mailboxes[party - FIRST_MAILBOX];
        for (int i = 0; i < mailbox->count; i++) {
            count_rack(mailbox->letters[i].stacks, party, holdings);
        }
        return;
    }
    for (int rack = 0; rack < RACKS; rack++) {
        count_rack(model->holders[party].racks[rack], party, holdings);
    }
}

void note_birth(Model *model, int player) {
    count_party(model, player, &model->books.births);
}

// Only an item that does not stack goes by its serial.
static void add_changes(const Model *model, Holdings *changes, const Holdings *part, int64_t sign) {
    LIST_EACH (i, *part) {
        Holding change = part->at[i];
        change.identity = model->edition->items[change.item].max_stack == 1 ? change.identity : 0;
        change.count *= sign;
        LIST_ADD(*changes, change);
    }
}

static void recount(Model *model, int party, Holdings *changes) {
    Holdings *holdings = &model->books.holdings[party];
    add_changes(model, changes, holdings, -1);
    holdings->count = 0;
    count_party(model, party, holdings);
    add_changes(model, changes, holdings, 1);
}

static void record(Model *model, LedgerRecord head, Holdings *changes) {
    Books *books = &model->books;
    head.unix_ms = model->unix_ms;
    head.clock_ms = model->clock_ms;
    head.first_move = books->moves.count;
    pair_up(changes, &books->moves);
    head.end_of_moves = books->moves.count;
    if (head.end_of_moves > head.first_move) {
        LIST_ADD(books->records, head);
    }
}

void keep_books(Model *model, LedgerRecord head) {
    Holdings changes = {0};
    add_changes(model, &changes, &model->books.births, 1);
    record(model, (LedgerRecord){.cause = BY_BIRTH}, &changes);
    add_changes(model, &changes, &model->books.births, -1);
    LIST_EACH (i, model->changed) {
        recount(model, model->changed.at[i], &changes);
    }
    for (int player = 0; player < PLAYERS; player++) {
        if (model->books.is_mailbox_changed[player]) {
            recount(model, FIRST_MAILBOX + player, &changes);
        }
    }
    record(model, head, &changes);
    free(changes.at);
}

bool model_may_have_folded(const Model *model, int64_t number) {
    const Books *books = &model->books;
    const LedgerRecord *oldest = &books->records.at[number - 1];
    int64_t bytes = RECORD_BYTES_MAX * ((int64_t)books->records.count - number + 1) +
                    MOVE_BYTES_MAX * (int64_t)(books->moves.count - oldest->first_move);
    return (books->kept_ms && model->clock_ms - oldest->clock_ms >= books->kept_ms) ||
           (books->kept_bytes && bytes > books->kept_bytes);
}

void books_free(Books *books) {
    for (int party = 0; party < PARTIES; party++) {
        free(books->holdings[party].at);
    }
    free(books->records.at);
    free(books->moves.at);
    free(books->births.at);
    free(books->plan.at);
}
