// Carries out an undo's plan.
#include "turn.h"

#include <string.h>

// Each giver is searched for these in turn.
typedef enum { FOR_PLAIN, FOR_SERIALS, FOR_ANY, PASSES } Pass;

typedef struct {
    Model *model;
    LedgerMoves owed; // the plan, less what has been found
    int giver;
    Returns returns;
    bool has_misbound; // a stack that stays with a player, to someone else
} Search;

static Lot reverted(Model *model, Lot lot, const LedgerMove *move) {
    note_rule(model, RULE_UNDO_FINDS_CHANGED, !have_equal_traits(&lot, &move->was));
    note_rule(model, RULE_UNDO_REVERTS, !have_equal_traits(&move->was, &move->units));
    reverse_change(model, &lot, &move->was, &move->units);
    return lot;
}

static bool is_meant(const LedgerMove *move, const Lot *lot, bool by_serial) {
    bool has_serial = lot->identity && lot->identity == move->was.identity;
    if (move->naming == SERIAL_OF_UNIT) {
        return has_serial;
    }
    return have_equal_traits(&move->was, lot) && (has_serial || !by_serial);
}

LedgerMove *move_owed(Model *model, const LedgerMoves *owed, int giver, const Lot *lot,
                      bool takes_any) {
    for (int by_serial = 1; by_serial >= !takes_any; by_serial--) {
        LIST_EACH (i, *owed) {
            LedgerMove *move = &owed->at[i];
            if (move->units.count == 0 || move->from != giver || move->units.item != lot->item) {
                continue;
            }
            if (is_meant(move, lot, by_serial)) {
                return move;
            }
            note_rule(model, RULE_UNDO_SPARES_OTHERS, !by_serial && move->naming != SERIAL_OF_UNIT);
        }
    }
    return NULL;
}

static LedgerMove *move_due(const Search *search, const Lot *lot, Pass pass) {
    if (lot->count == 0 || (pass == FOR_PLAIN && !is_plain(lot))) {
        return NULL;
    }
    return move_owed(search->model, &search->owed, search->giver, lot, pass != FOR_SERIALS);
}

// `rack` holds it.
static void rewrite(const Search *search, Rack *rack, Lot *at, Lot lot) {
    if (search->giver >= FIRST_MAILBOX) {
        write_in_letter(search->model, search->giver - FIRST_MAILBOX, at, lot);
    } else {
        write_lot(search->model, search->giver, rack, at, lot);
    }
}

static void revert_in_place(const Search *search, Rack *rack, Lot *at, const LedgerMove *move) {
    Lot lot = reverted(search->model, *at, move);
    give_identity(search->model, &lot);
    if (!lots_are_equal(&lot, at)) {
        rewrite(search, rack, at, lot);
    }
}

static bool pay_with_all_of(Search *search, Rack *rack, Lot *at, int to) {
    LedgerMove *move = move_due(search, at, FOR_ANY);
    if (move == NULL || move->to != to || move->units.count < at->count) {
        return false;
    }
    move->units.count -= at->count;
    revert_in_place(search, rack, at, move);
    for (int i = 0; at->contents && i < at->contents->used; i++) {
        Lot *inner = &at->contents->lots[i];
        if (inner->count && !pay_with_all_of(search, at->contents, inner, to)) {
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

// If not all in it is due to that party, nothing changes.
static bool pay_with_whole_bag(Search *search, Rack *rack, Lot *bag, int to) {
    size_t before = search->model->edits.count;
    LedgerMoves owed = copy_of(&search->owed);
    bool is_due = pay_with_all_of(search, rack, bag, to);
    if (!is_due) {
        undo_to(search->model, before);
        memcpy(search->owed.at, owed.at, owed.count * sizeof *owed.at);
    }
    free(owed.at);
    return is_due;
}

static Lot take(Search *search, Rack *rack, Lot *at, int64_t count) {
    Lot part = *at;
    Lot rest = *at;
    rest.count -= part.count = count;
    part.identity = rest.count ? 0 : part.identity;
    rewrite(search, rack, at, rest);
    unmark(search->model, search->giver, &part);
    return part;
}

static void send_back(Search *search, Lot lot, int to) {
    lot.journey.ignores_cursor = to == search->giver; // since it adds nothing to their load
    LIST_ADD(search->returns, (Return){to, lot});
}

static void change_in_place(Search *search, Rack *rack, Lot *at, LedgerMove *move) {
    int name = at->bound_to;
    move->units.count -= at->count;
    revert_in_place(search, rack, at, move);
    search->has_misbound |= search->giver < PLAYERS && at->bound_to && at->bound_to != name &&
                            !is_at_home(search->model, search->giver, at->bound_to);
}

static void pay(Search *search, Rack *rack, Lot *at, LedgerMove *move) {
    int64_t count = MIN_OF(at->count, move->units.count);
    move->units.count -= count;
    send_back(search, reverted(search->model, take(search, rack, at, count), move), move->to);
}

static void search_stack(Search *search, Rack *rack, Lot *at, Pass pass) {
    LedgerMove *move = move_due(search, at, pass);
    if (move && move->to == search->giver && move->units.count >= at->count) {
        change_in_place(search, rack, at, move);
        move = NULL;
    }
    if (move && has_contents(at) && pay_with_whole_bag(search, rack, at, move->to)) {
        send_back(search, take(search, rack, at, at->count), move->to);
        return;
    }
    for (int i = 0; at->contents && i < at->contents->used; i++) {
        Lot *inner = &at->contents->lots[i];
        search_stack(search, at->contents, inner, move ? FOR_ANY : pass);
        if (move && inner->count) {
            send_back(search, take(search, at->contents, inner, inner->count), search->giver);
        }
    }
    while (move && (move = move_due(search, at, pass))) {
        pay(search, rack, at, move);
    }
}

static void search_mailbox(Search *search, const Mailbox *mailbox, Pass pass) {
    KeptLetter *letters = letters_by_key(mailbox);
    for (int letter = 0; letter < mailbox->count; letter++) {
        Rack *stacks = letters[letter].stacks;
        for (int i = 0; i < stacks->used; i++) {
            search_stack(search, stacks, &stacks->lots[i], pass);
        }
    }
    free(letters);
}

static void search_giver(Search *search, Pass pass) {
    if (search->giver >= FIRST_MAILBOX) {
        search_mailbox(search, &search->model->mailboxes[search->giver - FIRST_MAILBOX], pass);
        return;
    }
    Boxes boxes;
    list_boxes_and_held(search->model, search->giver, &boxes);
    EACH_BOX(box, boxes) {
        for (int i = 0; !box->outer && i < box_span(box); i++) {
            search_stack(search, box->rack, box_lot(box, i), pass);
        }
    }
}

static Reason hand_over(const Turn *turn, Return due) {
    if (due.to == NOBODY) {
        account_for(turn->model, &due.lot, -1);
        return REASON_OK;
    }
    if (!may_hold(turn->model, due.to % FIRST_MAILBOX, &due.lot)) {
        return REASON_NOT_ACCEPTED;
    }
    if (due.to >= FIRST_MAILBOX) {
        Turn posting = *turn;
        posting.letter_seconds = LASTS_FOR_EVER;
        return post_units(&posting, due.to - FIRST_MAILBOX, (Slice){0}, due.lot);
    }
    due.lot.journey.binds_nothing = true;
    add_to_holder(turn->model, &due.lot, due.to, CARRIED);
    return due.lot.count ? REASON_NO_ROOM : REASON_OK;
}

// If anything is missing, that takes the plan's place.
static Reason carry_out(const Turn *turn, LedgerMoves *plan) {
    Search search = {turn->model, copy_of(plan)};
    LIST_EACH (i, *plan) {
        search.giver = plan->at[i].from;
        for (Pass pass = FOR_PLAIN; search.giver != NOBODY && pass < PASSES; pass++) {
            search_giver(&search, pass);
        }
    }
    list_restored(turn->model, &search.owed, &search.returns);
    size_t missing = 0;
    LIST_EACH (i, search.owed) {
        if (search.owed.at[i].units.count) {
            plan->at[missing++] = search.owed.at[i];
        }
    }
    plan->count = missing ? missing : plan->count;
    Reason reason = missing ? REASON_NOT_ENOUGH : REASON_OK;
    reason = !reason && search.has_misbound ? REASON_NOT_ACCEPTED : reason;
    for (size_t i = 0; !reason && i < search.returns.count; i++) {
        reason = hand_over(turn, search.returns.at[i]);
    }
    free(search.owed.at);
    free(search.returns.at);
    return reason;
}

static Reason undo_records(Turn *turn, Packed ids, bool restores) {
    Books *books = &turn->model->books;
    Reason reason = make_plan(turn, ids, restores, &books->plan);
    if (reason || books->plan.count == 0) {
        undo_to(turn->model, 0); // with no new record, none counts as undone
        return reason;
    }
    turn->outcome.value = (int64_t)books->records.count + 1;
    return carry_out(turn, &books->plan);
}

Reason run_undo(Turn *turn) {
    return undo_records(turn, turn->ask->operation.undo.records, false);
}

Reason run_restore(Turn *turn) {
    return undo_records(turn, turn->ask->operation.restore.records, true);
}
