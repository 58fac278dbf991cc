// What an undo must move, to reverse the net effect of its records.
#include "proto/codec.h"
#include "turn.h"

// What the chosen records have done to one item that does not stack.
typedef struct {
    int identity;
    const LedgerMove *latest;
    Lot former; // as the latest move left it, with all their changes reversed
} Life;

typedef LIST(Life) Lives;

// By the undo at hand, whose own record is yet to come.
static bool is_chosen(const Books *books, const LedgerRecord *record) {
    return record->undone_by > (int64_t)books->records.count;
}

static Reason choose_record(Turn *turn, RecordId id) {
    Books *books = &turn->model->books;
    if (id.number < 1 || id.number > (int64_t)books->records.count) {
        return REASON_NO_SUCH_RECORD;
    }
    LedgerRecord *record = &books->records.at[id.number - 1];
    bool is_named_twice = is_chosen(books, record);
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
    return REASON_OK;
}

static int32_t reversed_tag(const ItemRule *rule, int tag, int64_t now, int64_t changed,
                            int64_t former) {
    if (now == changed) {
        return (int32_t)former;
    }
    int64_t least = now && (rule->breaks & 1 << tag);
    int64_t most = rule->max_tags.of[tag] ? MAX_OF(rule->max_tags.of[tag], now) : COUNT_MAX;
    return (int32_t)MIN_OF(MAX_OF(now + former - changed, least), most);
}

void reverse_change(const Model *model, Lot *lot, const Lot *changed, const Lot *former) {
    if (have_equal_traits(changed, former)) {
        return;
    }
    Lot before = *lot;
    // The tags that the change left come first, since removing them makes room.
    for (int was_removed = 0; was_removed <= 1; was_removed++) {
        for (int tag = 0; tag < TAG_NAMES; tag++) {
            TagValues tags = lot->tags;
            tags.of[tag] = reversed_tag(rule_of(model, lot), tag, tags.of[tag],
                                        changed->tags.of[tag], former->tags.of[tag]);
            if ((changed->tags.of[tag] == 0) == was_removed && tag_count(&tags) <= TAGS_MAX) {
                lot->tags = tags;
            }
        }
    }
    lot->data = changed->data == former->data ? lot->data : former->data;
    lot->bound_to = changed->bound_to == former->bound_to ? lot->bound_to : former->bound_to;
    drop_needless_identity(model, lot, &before);
}

static int as_cleaned_party(const Model *model, int party, int64_t number) {
    const PastErasure *erasure =
        party == NOBODY ? NULL : erasure_in_record(model, party % FIRST_MAILBOX, number);
    return erasure ? PARTIES + (int)(erasure - model->books.erasures.at) : party;
}

// The latest record's come first. They are as the clean-up after erasures leaves them.
static LedgerMoves chosen_moves(Model *model) {
    const Books *books = &model->books;
    LedgerMoves moves = {0};
    for (int64_t number = (int64_t)books->records.count; number > 0; number--) {
        const LedgerRecord *record = &books->records.at[number - 1];
        for (size_t i = record->first_move; is_chosen(books, record) && i < record->end_of_moves;
             i++) {
            LedgerMove move = books->moves.at[i];
            move.from = as_cleaned_party(model, move.from, number);
            move.to = as_cleaned_party(model, move.to, number);
            move.units = as_cleaned_in_record(model, move.units, number);
            move.was = as_cleaned_in_record(model, move.was, number);
            LIST_ADD(moves, move);
        }
    }
    return moves;
}

// A changed catalog may have made it a stack of one in some of its moves.
static Life *life_of(const Lives *lives, const LedgerMove *move) {
    bool destroys_part = move->to == NOBODY && move->naming == SERIAL_OF_STACK;
    bool is_whole =
        move->units.count == 1 && move->was.identity == move->units.identity && !destroys_part;
    for (size_t i = 0; is_whole && i < lives->count; i++) {
        if (lives->at[i].identity == move->units.identity) {
            return &lives->at[i];
        }
    }
    return NULL;
}

static void add_inverse(const LedgerMove *move, Holdings *changes) {
    Holding gain = {move->from, move->to == NOBODY ? move->units : move->was, move->naming};
    Holding loss = {move->to, move->units, move->naming};
    loss.units.count = -loss.units.count;
    if (gain.party != NOBODY) {
        LIST_ADD(*changes, gain);
    }
    if (loss.party != NOBODY) {
        LIST_ADD(*changes, loss);
    }
}

static void plan_life(const Model *model, const LedgerMoves *done, const Lives *lives, Life *life,
                      LedgerMoves *plan) {
    Holdings changes = {0};
    LIST_EACH (i, *done) {
        const LedgerMove *move = &done->at[i];
        if (life_of(lives, move) != life) {
            continue;
        }
        life->former = life->latest ? life->former : move->units;
        life->latest = life->latest ? life->latest : move;
        reverse_change(model, &life->former, &move->units, &move->was);
        Lot units = life->latest->units;
        add_inverse(&(LedgerMove){move->from, move->to, units, units, SERIAL_OF_UNIT}, &changes);
    }
    life->former.identity = life->identity;
    size_t first = plan->count;
    pair_up(&changes, plan);
    free(changes.at);
    int owner = life->latest->to;
    if (plan->count == first && owner != NOBODY &&
        !have_equal_traits(&life->latest->units, &life->former)) {
        LIST_ADD(*plan, (LedgerMove){owner, owner, .was = life->latest->units});
    }
    for (size_t i = first; i < plan->count; i++) {
        plan->at[i].units = plan->at[i].to == NOBODY ? life->latest->units : life->former;
    }
}

// Only one of the moves that make a stack's units again gives it its serial, and none if a part of
// it was left.
static void keep_ended_serials(LedgerMoves *done, LedgerMoves *plan) {
    LIST_EACH (p, *plan) {
        LedgerMove *move = &plan->at[p];
        bool has_ended = false;
        for (size_t i = 0; move->from == NOBODY && i < done->count; i++) {
            if (done->at[i].naming == SERIAL_OF_ENDED_STACK &&
                done->at[i].units.identity == move->units.identity) {
                done->at[i].naming = SERIAL_OF_STACK;
                has_ended = true;
            }
        }
        if (move->from == NOBODY && !has_ended) {
            move->units.identity = move->was.identity = 0;
        }
    }
}

static void give_ages(const Model *model, const LedgerMoves *done, LedgerMoves *plan) {
    LIST_EACH (p, *plan) {
        LotAges ages = {0};
        LIST_EACH (i, *done) {
            if (done->at[i].age.slowing && done->at[i].units.item == plan->at[p].units.item) {
                LIST_ADD(ages, done->at[i].age);
            }
        }
        plan->at[p].age = worst_of_ages(model, &ages);
        free(ages.at);
    }
}

static void reverse_chosen(Model *model, LedgerMoves *plan) {
    LedgerMoves done = chosen_moves(model);
    Lives lives = {0};
    LIST_EACH (i, done) {
        if (done.at[i].naming == SERIAL_OF_UNIT && !life_of(&lives, &done.at[i])) {
            LIST_ADD(lives, (Life){done.at[i].units.identity});
        }
    }
    Holdings changes = {0};
    LIST_EACH (i, done) {
        LedgerMove move = done.at[i];
        if (!life_of(&lives, &move)) {
            move.naming = SERIAL_OF_STACK;
            add_inverse(&move, &changes);
        }
    }
    cancel_alike(&changes);
    pair_up(&changes, plan);
    size_t of_stacks = plan->count;
    LIST_EACH (i, lives) {
        plan_life(model, &done, &lives, &lives.at[i], plan);
    }
    keep_ended_serials(&done, &(LedgerMoves){.at = plan->at, .count = of_stacks});
    give_ages(model, &done, plan);
    sort_moves(plan->at, plan->count);
    free(changes.at);
    free(lives.at);
    free(done.at);
}

static Reason check_party(const Turn *turn, int party) {
    if (party == NOBODY || party >= PARTIES) {
        return REASON_OK;
    }
    if (party >= FIRST_MAILBOX) {
        return turn->model->mailboxes[party - FIRST_MAILBOX].last_number ? REASON_OK
                                                                         : REASON_NO_SUCH_PLAYER;
    }
    return check_exists(turn, party);
}

static bool names_erased_mailbox(const Model *model) {
    const Books *books = &model->books;
    bool names = false;
    for (int64_t number = (int64_t)books->records.count; number > 0; number--) {
        const LedgerRecord *record = &books->records.at[number - 1];
        for (size_t i = record->first_move; is_chosen(books, record) && i < record->end_of_moves;
             i++) {
            int party = MAX_OF(books->moves.at[i].from, books->moves.at[i].to);
            names |= party >= FIRST_MAILBOX && as_cleaned_party(model, party, number) >= PARTIES;
        }
    }
    return names;
}

// Until the clean-up, an erased player and their mailbox may be two parties, whose moves do not
// cancel. And the docs do not say whether an erased player or a missing chest is the answer.
static Reason check_parties(const Turn *turn, const LedgerMoves *plan) {
    Reason reason = REASON_OK;
    bool has_erased =
        turn->ask->answered_reason == REASON_NO_SUCH_PLAYER && names_erased_mailbox(turn->model);
    LIST_EACH (i, *plan) {
        reason = reason ? reason : check_party(turn, plan->at[i].from);
        reason = reason ? reason : check_party(turn, plan->at[i].to);
        has_erased |= plan->at[i].from >= PARTIES || plan->at[i].to >= PARTIES;
    }
    note_rule(turn->model, RULE_UNDO_OF_ERASED, has_erased && !reason);
    if (has_erased) { // the server need not have looked at the others
        turn->model->met_behind = NOBODY;
    }
    bool has_chosen_chest = reason == REASON_NO_SUCH_CHEST && turn->ask->answered_reason == reason;
    return has_erased && !has_chosen_chest ? REASON_NO_SUCH_PLAYER : reason;
}

Reason make_plan(Turn *turn, Packed ids, bool restores, LedgerMoves *plan) {
    Reason reason = REASON_OK;
    for (RecordId id; !reason && wire_unpack(&ids, FIELD_RECORDS, &id);) {
        reason = choose_record(turn, id);
    }
    if (reason) {
        return reason;
    }
    reverse_chosen(turn->model, plan);
    LIST_EACH (i, *plan) {
        if (!restores && plan->at[i].from == NOBODY) {
            return REASON_CANNOT_UNDO;
        }
    }
    return check_parties(turn, plan);
}
