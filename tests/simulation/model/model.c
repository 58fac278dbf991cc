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
} OPERATIONS[SECTION_TYPES] = {
    [SECTION_CLICK] = {BY_PLAYER, run_click},
    [SECTION_SHIFT] = {BY_PLAYER, run_shift},
    [SECTION_GATHER] = {BY_PLAYER, run_gather},
    [SECTION_DRAG] = {BY_PLAYER, run_drag},
    [SECTION_MOVE] = {BY_PLAYER, run_move},
    [SECTION_SORT] = {BY_PLAYER, run_sort},
    [SECTION_TAKE_ALL] = {BY_PLAYER, run_take_all},
    [SECTION_DISCARD] = {BY_PLAYER, run_discard},
    [SECTION_CRAFT] = {BY_PLAYER, run_craft},
    [SECTION_OPEN] = {BY_PLAYER, run_open},
    [SECTION_CLOSE] = {BY_PLAYER, run_close},
    [SECTION_ADD] = {BY_PLAYER | BY_GAME, run_add},
    [SECTION_REMOVE] = {BY_GAME, run_remove},
    [SECTION_CREATE_CHEST] = {BY_GAME, run_create_chest},
    [SECTION_DESTROY_CHEST] = {BY_GAME, run_destroy_chest},
    [SECTION_DESTROY_CHEST_INTO] = {BY_GAME, run_destroy_chest_into},
    [SECTION_ALLOW] = {BY_GAME, run_allow},
    [SECTION_REVOKE] = {BY_GAME, run_revoke},
    [SECTION_SET_PUBLIC] = {BY_GAME, run_set_public},
    [SECTION_SET_SLOT] = {BY_GAME, run_set_slot},
    [SECTION_KICK] = {BY_GAME, run_kick},
    [SECTION_ERASE] = {BY_GAME, run_erase},
    [SECTION_SYNC] = {BY_PLAYER | BY_GAME, run_nothing},
    [SECTION_INSPECT] = {BY_GAME, run_inspect},
    [SECTION_SUPPLY] = {BY_GAME, run_nothing},
    [SECTION_ONLINE] = {BY_GAME, run_nothing},
    [SECTION_RELOAD] = {BY_GAME, run_nothing},
};

Reason model_admit(const Asker *asker, int type) {
    if (type >= SECTION_TYPES || OPERATIONS[type].run == NULL) {
        return REASON_UNKNOWN_REQUEST;
    }
    int role = asker->player == NOBODY ? BY_GAME : BY_PLAYER;
    return OPERATIONS[type].roles & role ? REASON_OK : REASON_NOT_ALLOWED;
}

Reason check_guards(const Turn *turn, int own) {
    for (int i = 0; i < turn->ask->guard_count; i++) {
        WireGuard guard = turn->ask->guards[i];
        int holder = guard.inventory == OWN_INVENTORY ? own : holder_reached(turn, guard.inventory);
        if (holder == NOBODY) {
            return REASON_NOT_OPEN;
        }
        if (turn->model->holders[holder].revision != guard.revision) {
            return REASON_STALE_REVISION;
        }
    }
    return REASON_OK;
}

Verdict model_run(Model *model, Asker *asker, const Ask *ask, bool changed[HOLDERS]) {
    Model draft = *model;
    Turn turn = {&draft, asker, ask};
    Reason reason = asker->player == NOBODY ? REASON_OK : check_guards(&turn, asker->player);
    reason = reason ? reason : OPERATIONS[ask->operation.type].run(&turn);
    if (reason) {
        return (Verdict){.reason = reason};
    }
    for (int i = 0; i < HOLDERS; i++) {
        Holder *after = &draft.holders[i];
        changed[i] = memcmp(after->piles, model->holders[i].piles, sizeof after->piles) != 0;
        after->revision += changed[i] && after->exists && after->revision != REVISION_UNSEEN;
    }
    *model = draft;
    return turn.verdict;
}

void model_ensure_born(Model *model, int player) {
    if (model->holders[player].exists) {
        return;
    }
    model->holders[player] = (Holder){.exists = true, .revision = REVISION_UNSEEN};
    for (int i = 0; i < AMOUNTS; i++) {
        Pile gift = model->edition->starting_items[i];
        create(model, &gift, player);
    }
}

bool model_has_right(const Model *model, int player, int chest) {
    const Holder *holder = &model->holders[chest];
    return holder->is_public || model->unix_ms < holder->rights_end_ms[player];
}
