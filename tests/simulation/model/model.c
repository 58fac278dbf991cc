// Runs a request as a transaction.
#include "turn.h"

#include <string.h>

enum { BY_PLAYER = 1, BY_GAME = 2, IN_BATCH = 4, AS_STEP = BY_GAME | IN_BATCH };

// For queries about more than slots, which the judge answers.
static Reason run_nothing(Turn *turn) {
    (void)turn;
    return REASON_OK;
}

static const struct {
    int roles;
    Reason (*run)(Turn *turn);
} OPERATIONS[SECTION_TYPES] = {[SECTION_SYNC] = {BY_PLAYER | BY_GAME, run_nothing},
                               [SECTION_REFRESH] = {BY_PLAYER | BY_GAME, run_nothing},
                               [SECTION_SUPPLY] = {BY_GAME, run_nothing},
                               [SECTION_RECOUNT] = {BY_GAME, run_nothing},
                               [SECTION_TRACE] = {BY_GAME, run_nothing},
                               [SECTION_ONLINE] = {BY_GAME, run_nothing},
                               [SECTION_PLAYERS] = {BY_GAME, run_nothing},
                               [SECTION_MAILINGS] = {BY_GAME, run_nothing},
                               [SECTION_RELOAD] = {BY_GAME, run_nothing},
                               [SECTION_UNFOLLOW] = {BY_GAME, run_nothing},
                               [SECTION_CHESTS] = {BY_GAME, run_nothing},
                               [SECTION_HISTORY] = {BY_GAME, run_nothing},
                               [SECTION_FLOWS] = {BY_GAME, run_nothing},
                               [SECTION_BATCH] = {BY_GAME},
#define X(TYPE, name, roles) [SECTION_##TYPE] = {roles, run_##name},
                               OPERATION_TABLE(X)
#undef X
};

void model_free(Model *model) {
    LIST_EACH (i, model->all_racks) {
        free(model->all_racks.at[i]);
    }
    free(model->all_racks.at);
    free(model->serials.at);
    free(model->events.at);
    free(model->made_stacks.at);
    free(model->goods.at);
    free(model->totals.at);
    free(model->edits.at);
    free(model->game_sessions.at);
    free(model->upheavals.at);
    free(model->changed.at);
    free(model->tag_news.at);
    free(model->notices.at);
    free(model->mailings.at);
    for (int party = 0; party < PARTIES; party++) {
        free(model->agendas[party].aged.at);
    }
    books_free(&model->books);
    forget_keys(model);
    buffer_free(&model->old_bytes);
}

bool is_query_type(int type) {
    return type % 256 >= SECTION_SYNC;
}

bool is_undo_type(int type) {
    return type == SECTION_UNDO || type == SECTION_RESTORE;
}

bool is_known_operation(int type) {
    return type < SECTION_TYPES && OPERATIONS[type].roles;
}

bool may_be_a_step(int type) {
    return OPERATIONS[type].roles & IN_BATCH;
}

static Reason run_as_meant(Turn *turn) {
    const Ask *sent = turn->ask;
    int type = sent->operation.type;
    if (turn->envelope->edition == turn->model->edition) {
        return OPERATIONS[type].run(turn);
    }
    Ask meant = *sent;
    Reason reason = reread(turn, &meant.operation);
    turn->ask = &meant;
    if (!reason) {
        reason = OPERATIONS[type].run(turn);
    }
    turn->ask = sent;
    return reason;
}

Reason run_operation(Turn *turn) {
    const Ask *ask = turn->ask;
    turn->model->has_checked_guards = turn->asker->player != NOBODY;
    Reason reason = run_as_meant(turn);
    bool has_idle_guard =
        ask->guard_count && !turn->model->has_checked_guards && !is_query_type(ask->operation.type);
    return !reason && has_idle_guard ? REASON_MALFORMED : reason;
}

static bool is_for_support(int type) {
    if (is_query_type(type)) {
        return type != SECTION_RELOAD && type != SECTION_LISTEN && type != SECTION_RECOUNT;
    }
    return type == SECTION_ADD || type == SECTION_MAIL_NEW || type == SECTION_KICK ||
           type == SECTION_ROLL || type == SECTION_ROLL_LETTER || type == SECTION_BATCH ||
           is_undo_type(type);
}

static Reason admit_support(const Envelope *envelope) {
    int type = envelope->ask.operation.type;
    if (!is_for_support(type) || envelope->note.size) {
        return REASON_NOT_ALLOWED;
    }
    return is_query_type(type) || envelope->is_dry_run ? REASON_OK : REASON_WHY_MISSING;
}

Reason model_admit(const Asker *asker, const Envelope *envelope) {
    int type = envelope->ask.operation.type;
    if (!is_known_operation(type)) {
        return REASON_UNKNOWN_REQUEST;
    }
    int role = asker->player == NOBODY ? BY_GAME : BY_PLAYER;
    bool has_games_option = envelope->key.size || envelope->note.size || envelope->allows_similar;
    if (has_games_option && (role == BY_PLAYER || is_query_type(type))) {
        return REASON_NOT_ALLOWED;
    }
    if (!(OPERATIONS[type].roles & role)) {
        return REASON_NOT_ALLOWED;
    }
    return asker->is_support ? admit_support(envelope) : REASON_OK;
}

void begin_transaction(Model *model) {
    model->edits.count = model->old_bytes.size = 0;
    memset(model->is_touched, 0, sizeof model->is_touched);
    model->upheavals.count = model->changed.count = model->tag_news.count = 0;
    model->notices.count = model->books.births.count = model->books.plan.count = 0;
    memset(model->books.is_mailbox_changed, 0, sizeof model->books.is_mailbox_changed);
    model->first_born = model->at_fault = model->met_behind = NOBODY;
    model->now_ms = model->clock_ms;
    model->rarities = (Rarities){0};
    model->swap = (Swap){0};
    model->roll = (RollOrder){0};
    model->old_event_count = model->events.count;
    model->old_events_in_use = events_in_use(model);
}

// An undo can change what is in a closed bag, which then counts as a changed stack.
static bool has_changed_within(const Model *model, int holder, const Rack *rack) {
    bool has = has_changed(model, holder, rack);
    for (int i = 0; !has && i < rack->used; i++) {
        has = rack->lots[i].contents && has_changed_within(model, holder, rack->lots[i].contents);
    }
    return has;
}

static void tidy_up(Model *model, int holder) {
    Boxes boxes;
    list_boxes(model, holder, &boxes);
    EACH_BOX(box, boxes) {
        if (box->rule->is_sorted && has_changed_within(model, holder, box->rack)) {
            sort_box(model, box);
        }
    }
    if (holder < PLAYERS) {
        mend_belt(model, holder);
    }
}

static void finish_holder(Model *model, int index, bool tidies) {
    LIST_EACH (i, model->changed) {
        if (model->changed.at[i] == index) {
            return;
        }
    }
    Holder *holder = &model->holders[index];
    const Upheaval *upheaval = upheaval_of(model, index);
    if (upheaval && upheaval->is_of_queue && !upheaval->is_made) {
        tidies &= has_changed_slots(model, index, NULL);
    }
    if (tidies && holder->exists && has_changed(model, index, NULL)) {
        tidy_up(model, index);
    }
    if (has_changed(model, index, NULL)) {
        tend_crafts(model, index);
        LIST_ADD(model->changed, index);
        holder->revision += holder->exists && holder->revision != REVISION_UNSEEN;
    }
}

// NOBODY if there is none.
static int first_emptied_pile(const Model *model) {
    int first = NOBODY;
    LIST_EACH (i, model->changed) {
        int pile = model->changed.at[i];
        if (pile >= FIRST_PILE && model->holders[pile].exists &&
            !rack_units(model->holders[pile].racks[MAIN]) && (first == NOBODY || pile < first)) {
            first = pile;
        }
    }
    return first;
}

void commit_transaction(Model *model, int player, LedgerRecord head) {
    int met_behind = model->met_behind; // which looking after trades must not change
    bool tidies = head.cause != BY_SPOILING && head.cause != BY_AGEING;
    LIST_EACH (i, model->upheavals) {
        finish_holder(model, model->upheavals.at[i].holder, tidies);
    }
    for (size_t i = 0, count = model->edits.count; i < count; i++) {
        if (model->edits.at[i].rack) {
            finish_holder(model, model->edits.at[i].holder, tidies);
        }
    }
    for (int each = 0; each < PLAYERS; each++) {
        drop_empty_letters(model, each);
        recheck_trade(model, each);
    }
    size_t first_move = model->books.moves.count;
    keep_books(model, head);
    if (head.cause != BY_SPOILING) {
        update_pile_lives(model, first_move);
    }
    for (int pile; (pile = first_emptied_pile(model)) != NOBODY;) {
        model->holders[pile] = (Holder){0};
        record_event(model, (Happening){EVENT_EMPTIED, player, pile});
    }
    settle_events(model, player);
    model->met_behind = met_behind;
    update_agendas(model);
    LIST_EACH (i, model->edits) {
        Rack *rack = model->edits.at[i].rack;
        while (rack && rack->used && rack->lots[rack->used - 1].count == 0) {
            rack->used--;
        }
    }
}

static Reason run_alone(Turn *turn, Verdict *verdict) {
    int player = turn->asker->player;
    Reason reason = player == NOBODY ? REASON_OK : check_guards(turn, player);
    if (!reason) {
        reason = run_operation(turn);
    }
    if (!reason && player != NOBODY && turn->ask->operation.type != SECTION_SORT &&
        has_abandoned_kept_items(turn->model)) {
        return REASON_CANNOT_DISCARD;
    }
    if (!reason && player != NOBODY) {
        reason = judge_verbs(turn);
    }
    if (!reason) {
        *verdict =
            (Verdict){REASON_OK, turn->outcome, turn->last_filled.box.key, turn->last_filled.index};
    }
    return reason;
}

// An `emptied` event needs no room, so making a pile does.
static bool has_room(Model *model, const Asker *asker, const Envelope *envelope) {
    int64_t events = (int64_t)(model->events.count - model->old_event_count);
    events += envelope->ask.operation.type == SECTION_MAKE_PILE;
    events += model->roll.is_for_new_pile;
    for (int i = 0; i < envelope->step_count; i++) {
        events += envelope->steps[i].operation.type == SECTION_MAKE_PILE;
    }
    model->rarities.events =
        share_of_events(model, model->old_events_in_use, asker->player, events);
    return model->rarities.events < SHARE_USED_UP &&
           (!envelope->key.size || has_room_for_a_key(model, asker));
}

static void unreserve(const Model *model, Outcome *outcome) {
    if (outcome->identity > (int)model->serials.count) {
        outcome->identity = IDENTITY_UNRESERVED;
    }
}

static void take_back_dry_run(Model *model, int type, Verdict *verdict) {
    undo_to(model, 0);
    unreserve(model, &verdict->outcome);
    for (int i = 0; i < verdict->step_count; i++) {
        unreserve(model, &verdict->steps[i]);
    }
    if (type == SECTION_OPEN || type == SECTION_FOLLOW || type == SECTION_TRADE_ASK) {
        verdict->outcome.value = 0;
    }
}

static const char *name_or_null(int player) {
    return player == NOBODY ? NULL : HOLDER_NAMES[player];
}

Verdict model_run(Model *model, const Asker *asker, const Envelope *envelope) {
    begin_transaction(model);
    Verdict verdict = {0};
    // Support has keys of its own, and without a why it never uses one up.
    if (envelope->key.size && !asker->is_support && recall_key(model, envelope, &verdict)) {
        return verdict;
    }
    size_t erasures = model->books.erasures.count;
    int type = envelope->ask.operation.type;
    Turn turn = {model, asker, envelope, &envelope->ask};
    Reason reason =
        type == SECTION_BATCH ? run_steps(&turn, envelope, &verdict) : run_alone(&turn, &verdict);
    if (!reason && envelope->note.size) {
        record_event(
            model, (Happening){EVENT_NOTED, NOBODY, NOBODY, .bytes = bytes_digest(envelope->note)});
    }
    if (reason || !has_room(model, asker, envelope)) {
        undo_to(model, 0);
        return reason ? (Verdict){reason,
                                  {verdict.outcome.value},
                                  .erasures = erasures,
                                  .at_fault = name_or_null(model->at_fault)}
                      : (Verdict){REASON_LIMIT_REACHED};
    }
    verdict.erasures = erasures;
    verdict.born = name_or_null(model->first_born);
    if (envelope->is_dry_run) {
        take_back_dry_run(model, type, &verdict);
        return verdict;
    }
    if (model->roll.table) {
        hand_out_roll(&turn, envelope->haul, &verdict);
    }

    commit_transaction(model, asker->player,
                       (LedgerRecord){.cause = type,
                                      asker->name,
                                      bytes_digest(envelope->key),
                                      asker->player == NOBODY,
                                      asker->player});
    if (type == SECTION_ERASE) {
        close_erasure(model);
    }
    if (envelope->key.size) {
        keep_key(model, envelope, &verdict);
    }
    return verdict;
}

void model_restart(Model *model) {
    release_events(model, INT64_MAX);
    for (int holder = 0; holder < FIRST_PILE + model->pile_count; holder++) {
        model->holders[holder].prompts_lapse_ms = 0;
        model->holders[holder].has_dropper = false;
    }
}

void model_log_in(Model *model, int player, int account) {
    begin_transaction(model);
    Holder *holder = &model->holders[player];
    if (!holder->exists) {
        give_birth(model, player, 0, account);
        commit_transaction(model, NOBODY, (LedgerRecord){.cause = BY_BIRTH});
    } else if (account && account != holder->own_name) { // no slot changes, so no belt fills
        holder->own_name = account;
        holder->revision += holder->revision != REVISION_UNSEEN;
        LIST_ADD(model->changed, player);
        tend_crafts(model, player);
        update_agendas(model);
    }
}

void model_expire(Model *model, int pile) {
    begin_transaction(model);
    const Rack *rack = model->holders[pile].racks[MAIN];
    for (int i = 0; i < rack->used; i++) {
        if (rack->lots[i].count) {
            record_event(model, (Happening){EVENT_EXPIRED, NOBODY, pile, rack->lots[i]});
        }
    }
    int dropper = dropper_of(model, pile);
    wipe(model, pile);
    commit_transaction(model, dropper, (LedgerRecord){.cause = BY_EXPIRY});
}

void model_deliver(Model *model, const Delivery *delivery) {
    KeptMailing *mailing = model_mailing(model, delivery->mailing);
    begin_transaction(model);
    for (int i = 0; i < delivery->count; i++) {
        serve_mailing(model, mailing, delivery->players[i]);
    }
    commit_transaction(
        model, NOBODY,
        (LedgerRecord){.cause = SECTION_MAIL_ALL, mailing->by, mailing->key, true, NOBODY});
}
