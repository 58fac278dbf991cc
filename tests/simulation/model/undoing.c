// Undo.
#include "proto/codec.h"
#include "turn.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    int to;
    Lot lot;
} Return;

typedef struct {
    Model *model;
    LedgerMoves owed; // the plan, less what has been found
    int giver;
    LIST(Return) returns;
} Search;

static Reason add_inverse(Turn *turn, RecordId id, Holdings *changes) {
    Books *books = &turn->model->books;
    if (id.number < 1 || id.number > (int64_t)books->records.count) {
        return REASON_NO_SUCH_RECORD;
    }
    LedgerRecord *record = &books->records.at[id.number - 1];
    bool is_named_twice = record->undone_by > (int64_t)books->records.count;
    if ((record->unix_ms != id.unix_ms && !is_named_twice) ||
        (turn->ask->answered_reason == REASON_NO_SUCH_RECORD &&
         model_may_have_folded(turn->model, id.number))) {
        return REASON_NO_SUCH_RECORD;
    }
    if (record->undone_by) {
        return REASON_ALREADY_UNDONE;
    }
    REMEMBER(turn->model, record->undone_by);
    record->undone_by = (int64_t)books->records.count + 1;
    for (size_t i = record->first_move; i < record->end_of_moves; i++) {
        LedgerMove move = books->moves.at[i];
        if (move.from != NOBODY) {
            LIST_ADD(*changes, (Holding){move.from, move.item, move.identity, move.count});
        }
        if (move.to != NOBODY) {
            LIST_ADD(*changes, (Holding){move.to, move.item, move.identity, -move.count});
        }
    }
    return REASON_OK;
}

static Reason check_party(const Turn *turn, int party) {
    if (party >= FIRST_MAILBOX) {
        return turn->model->mailboxes[party - FIRST_MAILBOX].last_number ? REASON_OK
                                                                         : REASON_NO_SUCH_PLAYER;
    }
    return party == NOBODY ? REASON_OK : check_exists(turn, party);
}

static Reason make_plan(Turn *turn, LedgerMoves *plan) {
    Holdings changes = {0};
    Reason reason = REASON_OK;
    Packed ids = turn->ask->operation.undo.records;
    for (RecordId id; !reason && wire_unpack(&ids, FIELD_RECORDS, &id);) {
        reason = add_inverse(turn, id, &changes);
    }
    pair_up(&changes, plan);
    free(changes.at);
    LIST_EACH (i, *plan) {
        if (!reason && plan->at[i].from == NOBODY) {
            reason = REASON_CANNOT_UNDO;
        }
    }
    LIST_EACH (i, *plan) {
        if (!reason) {
            reason = check_party(turn, plan->at[i].from);
        }
        if (!reason) {
            reason = check_party(turn, plan->at[i].to);
        }
    }
    return reason;
}

// A move that names the stack's serial comes before one that names none. `to` may be NULL.
static LedgerMove *move_owed(const Search *search, const Lot *lot, const int *to) {
    int identities[] = {lot->identity, 0};
    for (size_t n = 0; n < COUNT_OF(identities); n++) {
        LIST_EACH (i, search->owed) {
            LedgerMove *move = &search->owed.at[i];
            if (move->count > 0 && move->from == search->giver && move->item == lot->item &&
                move->identity == identities[n] && (!to || move->to == *to)) {
                return move;
            }
        }
    }
    return NULL;
}

static bool pay_with_all_of(Search *search, const Lot *lot, int to) {
    LedgerMove *move = move_owed(search, lot, &to);
    if (move == NULL || move->count < lot->count) {
        return false;
    }
    move->count -= lot->count;
    for (int i = 0; lot->contents && i < lot->contents->used; i++) {
        if (lot->contents->lots[i].count && !pay_with_all_of(search, &lot->contents->lots[i], to)) {
            return false;
        }
    }
    return true;
}

static LedgerMoves copy_of(const LedgerMoves *moves) {
    LedgerMoves copy = {0};
    LIST_EACH (i, *moves) {
        LIST_ADD(copy, moves->at[i]);
    }
    return copy;
}

static bool is_all_due(const Search *search, const Lot *bag, int to) {
    Search trial = {.owed = copy_of(&search->owed), search->giver};
    bool is_due = pay_with_all_of(&trial, bag, to);
    free(trial.owed.at);
    return is_due;
}

// `rack` holds it.
static void rewrite(const Search *search, Rack *rack, Lot *at, Lot lot) {
    if (search->giver >= FIRST_MAILBOX) {
        write_in_letter(search->model, search->giver - FIRST_MAILBOX, at, lot);
    } else {
        write_lot(search->model, search->giver, rack, at, lot);
    }
}

static void take(Search *search, Rack *rack, Lot *at, int64_t count, int to) {
    Lot part = *at;
    Lot rest = *at;
    rest.count -= part.count = count;
    part.identity = rest.count ? 0 : part.identity;
    rewrite(search, rack, at, rest);
    unmark(search->model, search->giver, &part);
    LIST_ADD(search->returns, (Return){to, part});
}

static void search_stack(Search *search, Rack *rack, Lot *at, bool takes_tagged) {
    bool is_wanted = at->count && (takes_tagged || !lot_tag_count(at));
    LedgerMove *move = is_wanted ? move_owed(search, at, NULL) : NULL;
    if (move && has_contents(at) && is_all_due(search, at, move->to)) {
        pay_with_all_of(search, at, move->to);
        take(search, rack, at, at->count, move->to);
        return;
    }
    for (int i = 0; at->contents && i < at->contents->used; i++) {
        Lot *inner = &at->contents->lots[i];
        search_stack(search, at->contents, inner, takes_tagged || move);
        if (move && inner->count) {
            take(search, at->contents, inner, inner->count, search->giver);
        }
    }
    while (move && at->count && (move = move_owed(search, at, NULL))) {
        int64_t count = MIN_OF(at->count, move->count);
        move->count -= count;
        take(search, rack, at, count, move->to);
    }
}

// A letter's container has its number as its key, so 10 comes before 2.
static int by_key(const void *left, const void *right) {
    char keys[2][24];
    snprintf(keys[0], sizeof keys[0], "%" PRId64, ((const KeptLetter *)left)->number);
    snprintf(keys[1], sizeof keys[1], "%" PRId64, ((const KeptLetter *)right)->number);
    return strcmp(keys[0], keys[1]);
}

static void search_mailbox(Search *search, Mailbox mailbox, bool takes_tagged) {
    qsort(mailbox.letters, (size_t)mailbox.count, sizeof *mailbox.letters, by_key);
    for (int letter = 0; letter < mailbox.count; letter++) {
        Rack *stacks = mailbox.letters[letter].stacks;
        for (int i = 0; i < stacks->used; i++) {
            search_stack(search, stacks, &stacks->lots[i], takes_tagged);
        }
    }
}

static void search_giver(Search *search, bool takes_tagged) {
    if (search->giver >= FIRST_MAILBOX) {
        search_mailbox(search, search->model->mailboxes[search->giver - FIRST_MAILBOX],
                       takes_tagged);
        return;
    }
    Boxes boxes;
    list_boxes(search->model, search->giver, &boxes);
    EACH_BOX(box, boxes) {
        for (int i = 0; !box->outer && i < box_span(box); i++) {
            search_stack(search, box->rack, box_lot(box, i), takes_tagged);
        }
    }
}

static Reason hand_over(const Turn *turn, Return due) {
    if (due.to >= FIRST_MAILBOX) {
        Turn posting = *turn;
        return post_letter(&posting, due.to - FIRST_MAILBOX, (Slice){0}, &due.lot, 1);
    }
    if (due.to == NOBODY) {
        account_for(turn->model, &due.lot, -1);
        return REASON_OK;
    }
    add_to_holder(turn->model, &due.lot, due.to, CARRIED);
    return due.lot.count ? REASON_NO_ROOM : REASON_OK;
}

// If anything is missing, that takes the plan's place.
static Reason carry_out(const Turn *turn, LedgerMoves *plan) {
    Search search = {turn->model, copy_of(plan)};
    LIST_EACH (i, *plan) {
        search.giver = plan->at[i].from;
        search_giver(&search, false);
        search_giver(&search, true);
    }
    size_t missing = 0;
    LIST_EACH (i, search.owed) {
        if (search.owed.at[i].count) {
            plan->at[missing++] = search.owed.at[i];
        }
    }
    plan->count = missing ? missing : plan->count;
    Reason reason = missing ? REASON_NOT_ENOUGH : REASON_OK;
    for (size_t i = 0; !reason && i < search.returns.count; i++) {
        reason = hand_over(turn, search.returns.at[i]);
    }
    free(search.owed.at);
    free(search.returns.at);
    return reason;
}

Reason run_undo(Turn *turn) {
    Books *books = &turn->model->books;
    Reason reason = make_plan(turn, &books->plan);
    if (reason || books->plan.count == 0) {
        undo_to(turn->model, 0); // with no new record, none counts as undone
        return reason;
    }
    turn->outcome.value = (int64_t)books->records.count + 1;
    return carry_out(turn, &books->plan);
}
