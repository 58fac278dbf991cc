// Runs a request as a transaction.
#include "turn.h"

#include <string.h>

enum { BY_PLAYER = 1, BY_GAME = 2 };

// For queries about more than slots, which the judge answers.
static Reason run_nothing(Turn *turn) {
    (void)turn;
    return REASON_OK;
}

static const struct {
    int roles;
    Reason (*run)(Turn *turn);
} OPERATIONS[SECTION_TYPES] = {[SECTION_SYNC] = {BY_PLAYER | BY_GAME, run_nothing},
                               [SECTION_SUPPLY] = {BY_GAME, run_nothing},
                               [SECTION_ONLINE] = {BY_GAME, run_nothing},
                               [SECTION_RELOAD] = {BY_GAME, run_nothing},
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
    free(model->edits.at);
    buffer_free(&model->old_bytes);
}

Reason model_admit(const Asker *asker, int type) {
    if (type >= SECTION_TYPES || OPERATIONS[type].run == NULL) {
        return REASON_UNKNOWN_REQUEST;
    }
    int role = asker->player == NOBODY ? BY_GAME : BY_PLAYER;
    return OPERATIONS[type].roles & role ? REASON_OK : REASON_NOT_ALLOWED;
}

static void begin(Model *model) {
    model->edits.count = model->old_bytes.size = 0;
    memset(model->is_touched, 0, sizeof model->is_touched);
    model->rewritten = NOBODY;
    model->changed_count = 0;
}

static void tidy_up(Model *model, int player) {
    Boxes boxes;
    list_boxes(model, player, &boxes);
    EACH_BOX(box, boxes) {
        if (box->rule->is_sorted && has_changed(model, player, box->rack)) {
            sort_box(model, box);
        }
    }
    mend_belt(model, player);
}

static void finish_holder(Model *model, int index) {
    for (int i = 0; i < model->changed_count; i++) {
        if (model->changed[i] == index) {
            return;
        }
    }
    Holder *holder = &model->holders[index];
    if (holder->exists && index < PLAYERS && has_changed(model, index, NULL)) {
        tidy_up(model, index);
    }
    if (holder->exists && !has_changed(model, index, NULL)) {
        return;
    }
    REQUIRE(model->changed_count < CHANGED_MAX);
    model->changed[model->changed_count++] = index;
    holder->revision += holder->exists && holder->revision != REVISION_UNSEEN;
    if (index >= FIRST_PILE && rack_units(holder->racks[MAIN]) == 0) {
        *holder = (Holder){0};
    }
}

static void commit(Model *model) {
    if (model->rewritten != NOBODY) {
        finish_holder(model, model->rewritten);
    }
    for (size_t i = 0, count = model->edits.count; i < count; i++) {
        if (model->edits.at[i].rack) {
            finish_holder(model, model->edits.at[i].holder);
        }
    }
    LIST_EACH (i, model->edits) {
        Rack *rack = model->edits.at[i].rack;
        while (rack && rack->used && rack->lots[rack->used - 1].count == 0) {
            rack->used--;
        }
    }
}

Verdict model_run(Model *model, const Asker *asker, const Ask *ask) {
    begin(model);
    Turn turn = {model, asker, ask};
    Reason reason = asker->player == NOBODY ? REASON_OK : check_guards(&turn, asker->player);
    reason = reason ? reason : OPERATIONS[ask->operation.type].run(&turn);
    if (!reason && asker->player != NOBODY && ask->operation.type != SECTION_SORT &&
        has_abandoned_kept_items(model)) {
        reason = REASON_CANNOT_DISCARD;
    }
    if (reason) {
        undo_to(model, 0);
        return (Verdict){.reason = reason};
    }
    commit(model);
    return turn.verdict;
}

void model_log_in(Model *model, int player) {
    begin(model);
    if (!model->holders[player].exists) {
        give_birth(model, player, 0);
    }
    commit(model);
}

void model_expire(Model *model, int pile) {
    begin(model);
    const Rack *rack = model->holders[pile].racks[MAIN];
    for (int i = 0; i < rack->used; i++) {
        if (rack->lots[i].count) {
            record_event(model, (Happening){EVENT_EXPIRED, NOBODY, pile, rack->lots[i]});
        }
    }
    wipe(model, pile);
    commit(model);
}
