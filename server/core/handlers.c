#include "handlers.h"

static const Handler HANDLERS[SECTION_TYPES] = {
    [SECTION_CLICK] = {FOR_PLAYERS, handle_play},
    [SECTION_SHIFT] = {FOR_PLAYERS, handle_play},
    [SECTION_GATHER] = {FOR_PLAYERS, handle_play},
    [SECTION_DRAG] = {FOR_PLAYERS, handle_play},
    [SECTION_MOVE] = {FOR_PLAYERS, handle_play},
    [SECTION_SORT] = {FOR_PLAYERS, handle_play},
    [SECTION_TAKE_ALL] = {FOR_PLAYERS, handle_play},
    [SECTION_DISCARD] = {FOR_PLAYERS, handle_play},
    [SECTION_CRAFT] = {FOR_PLAYERS, handle_play},
    [SECTION_OPEN] = {FOR_PLAYERS, handle_open},
    [SECTION_CLOSE] = {FOR_PLAYERS, handle_close},

    [SECTION_ADD] = {FOR_BOTH, handle_add},
    [SECTION_REMOVE] = {FOR_GAME, handle_remove},
    [SECTION_SET_SLOT] = {FOR_GAME, handle_set_slot},
    [SECTION_CREATE_CHEST] = {FOR_GAME, handle_create_chest},
    [SECTION_DESTROY_CHEST] = {FOR_GAME, handle_destroy_chest},
    [SECTION_DESTROY_CHEST_INTO] = {FOR_GAME, handle_destroy_chest_into},
    [SECTION_ALLOW] = {FOR_GAME, handle_allow},
    [SECTION_REVOKE] = {FOR_GAME, handle_revoke},
    [SECTION_SET_PUBLIC] = {FOR_GAME, handle_set_public},
    [SECTION_KICK] = {FOR_GAME, handle_kick},
    [SECTION_ERASE] = {FOR_GAME, handle_erase},

    [SECTION_SYNC] = {FOR_BOTH, handle_sync},
    [SECTION_INSPECT] = {FOR_GAME, handle_inspect},
    [SECTION_SUPPLY] = {FOR_GAME, handle_supply},
    [SECTION_ONLINE] = {FOR_GAME, handle_online},
    [SECTION_RELOAD] = {FOR_GAME, handle_reload},
};

const Handler *handler_for(int type) {
    return type < SECTION_TYPES && HANDLERS[type].run ? &HANDLERS[type] : NULL;
}
