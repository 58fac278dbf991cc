// The ledger. It knows nothing of requests: it counts what each party has after a transaction, and
// compares that with what they had.
#include "proto/shapes.h"
#include "turn.h"

#include <string.h>

// More than these take in a record, with the simulator's short names.
enum { HEAD_BYTES_MAX = 100, MOVE_BYTES_MAX = 72, STACK_BYTES_MAX = 40 };
enum { TRAITS_BYTES_MAX = 24, TAG_BYTES_MAX = 12 };

OwnerKind party_kind(int party) {
    if (party >= FIRST_MAILBOX) {
        return party < PARTIES ? OWNER_MAILBOX : OWNER_ERASED;
    }
    return party < PLAYERS ? OWNER_PLAYER : OWNER_CHEST;
}

HolderName party_name(int party) {
    if (party >= PARTIES) {
        return (HolderName){ERASED_NAME};
    }
    return party == NOBODY ? (HolderName){""} : holder_name(party % FIRST_MAILBOX);
}

const char *cause_name(int cause) {
    static const char *const OWN_CAUSES[] = {
        [BY_BIRTH] = "birth",
        [BY_EXPIRY] = "expiry",
        [BY_LETTER_EXPIRY] = "letter_expiry",
        [BY_LETTER_RETURN] = "letter_return",
        [BY_SPOILING] = "spoiling",
        [BY_AGEING] = "ageing",
        [BY_CRAFTING] = "crafting",
    };
    return cause < (int)COUNT_OF(OWN_CAUSES) ? OWN_CAUSES[cause] : section_name(cause);
}

static void count_rack(const Rack *rack, int party, Holdings *holdings) {
    for (int i = 0; rack && i < rack->used; i++) {
        const Lot *lot = &rack->lots[i];
        if (lot->count) {
            LIST_ADD(*holdings, (Holding){party, *lot});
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
    Rack *held;
    for (int i = 0; (held = next_held_rack(model, party, &i));) {
        count_rack(held, party, holdings);
    }
}

void note_birth(Model *model, int player) {
    count_party(model, player, &model->books.births);
}

static void add_changes(const Model *model, Holdings *changes, const Holdings *part, int64_t sign) {
    LIST_EACH (i, *part) {
        Holding change = part->at[i];
        const Lot *units = &change.units;
        bool may_not_stack =
            rule_of(model, units)->max_stack == 1 || !rule_of(model, units)->exists;
        bool is_single = units->identity && units->count == 1 && may_not_stack;
        change.naming = is_single ? SERIAL_OF_UNIT : SERIAL_OF_STACK;
        change.units.count *= sign;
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

static bool is_wear(const Model *model, const LedgerMove *move) {
    const ItemRule *rule = rule_of(model, &move->units);
    Lot worn = move->was;
    for (int tag = 0; tag < TAG_NAMES; tag++) {
        if (rule->tags.of[tag] || (rule->breaks & 1 << tag)) {
            worn.tags.of[tag] = MIN_OF(worn.tags.of[tag], move->units.tags.of[tag]);
        }
    }
    return move->from == move->to && have_equal_traits(&worn, &move->units);
}

static int64_t most_bytes_of_traits(const Lot *lot) {
    int64_t bytes =
        TAG_BYTES_MAX * tag_count(&lot->tags) + (int64_t)strlen(text_of_data(lot->data));
    return bytes || lot->bound_to ? TRAITS_BYTES_MAX + bytes : 0;
}

static int64_t most_bytes_of_stack(const Lot *lot) {
    int64_t bytes = STACK_BYTES_MAX + most_bytes_of_traits(lot);
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        bytes += most_bytes_of_stack(&lot->contents->lots[i]);
    }
    return bytes;
}

static int64_t most_bytes_of(const LedgerMove *move) {
    int64_t bytes = MOVE_BYTES_MAX + most_bytes_of_traits(&move->units);
    if (move->was.identity != move->units.identity ||
        !have_equal_traits(&move->was, &move->units)) {
        bytes += STACK_BYTES_MAX + most_bytes_of_traits(&move->was);
    }
    return bytes + (move->units.contents ? STACK_BYTES_MAX + most_bytes_of_stack(&move->units) : 0);
}

static bool has_identity(const Holdings *holdings, int identity) {
    LIST_EACH (i, *holdings) {
        if (holdings->at[i].units.identity == identity) {
            return true;
        }
    }
    return false;
}

// Whether nobody whom the transaction has changed has that serial any more.
static bool has_ended(const Model *model, int identity) {
    bool lasts = false;
    LIST_EACH (i, model->changed) {
        lasts |= has_identity(&model->books.holdings[model->changed.at[i]], identity);
    }
    for (int mailbox = FIRST_MAILBOX; mailbox < PARTIES; mailbox++) {
        lasts |= has_identity(&model->books.holdings[mailbox], identity);
    }
    return !lasts;
}

static void record(Model *model, LedgerRecord head, Holdings *changes) {
    Books *books = &model->books;
    head.unix_ms = model->unix_ms;
    head.clock_ms = model->clock_ms;
    head.bytes_before = books->most_bytes;
    head.first_move = head.end_of_moves = books->moves.count;
    pair_up(changes, &books->moves);
    for (size_t i = head.first_move; i < books->moves.count; i++) {
        LedgerMove move = books->moves.at[i];
        if (!is_undo_type(head.cause) && is_wear(model, &move)) {
            note_rule(model, RULE_WEAR_UNRECORDED, true);
            continue;
        }
        move.units.contents =
            move.to == NOBODY ? contents_as_they_were(model, move.units.contents) : NULL;
        move.was.contents = NULL;
        move.age = move.to == NOBODY ? worst_age_touched(model, move.units.item) : (LotAge){0};
        if (move.to == NOBODY && move.naming == SERIAL_OF_STACK && move.units.identity &&
            has_ended(model, move.units.identity)) {
            move.naming = SERIAL_OF_ENDED_STACK;
        }
        books->most_bytes += most_bytes_of(&move);
        books->moves.at[head.end_of_moves++] = move;
    }
    books->moves.count = head.end_of_moves;
    if (head.end_of_moves > head.first_move || (is_undo_type(head.cause) && books->plan.count)) {
        books->most_bytes += HEAD_BYTES_MAX;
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

void recount_in_silence(Model *model, int party) {
    model->books.holdings[party].count = 0;
    count_party(model, party, &model->books.holdings[party]);
}

bool model_may_have_folded(const Model *model, int64_t number) {
    const Books *books = &model->books;
    const LedgerRecord *oldest = &books->records.at[number - 1];
    return (books->kept_ms && model->clock_ms - oldest->clock_ms >= books->kept_ms) ||
           (books->kept_bytes && books->most_bytes - oldest->bytes_before > books->kept_bytes);
}

void books_free(Books *books) {
    for (int party = 0; party < PARTIES; party++) {
        free(books->holdings[party].at);
    }
    free(books->records.at);
    free(books->moves.at);
    free(books->erasures.at);
    free(books->births.at);
    free(books->plan.at);
}
