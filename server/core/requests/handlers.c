#include "handlers.h"

#include "state.h"
#include "translation.h"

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
    [SECTION_TURN] = {FOR_PLAYERS, handle_play},
    [SECTION_USE] = {FOR_PLAYERS, handle_play},
    [SECTION_COMBINE] = {FOR_PLAYERS, handle_play},
    [SECTION_BELT] = {FOR_PLAYERS, handle_play},
    [SECTION_UNBELT] = {FOR_PLAYERS, handle_play},
    [SECTION_PRESS] = {FOR_PLAYERS, handle_play},
    [SECTION_HOTBAR_SWAP] = {FOR_PLAYERS, handle_play},
    [SECTION_DEPOSIT] = {FOR_PLAYERS, handle_play},
    [SECTION_SELECT] = {FOR_PLAYERS, handle_select},
    [SECTION_DROP] = {FOR_PLAYERS, handle_drop},
    [SECTION_PICK_UP] = {FOR_PLAYERS, handle_pick_up},
    [SECTION_OPEN] = {FOR_PLAYERS, handle_open},
    [SECTION_CLOSE] = {FOR_PLAYERS, handle_close},
    [SECTION_BUY] = {FOR_PLAYERS, handle_deal},
    [SECTION_SELL] = {FOR_PLAYERS, handle_deal},
    [SECTION_TRADE_ASK] = {FOR_PLAYERS, handle_trade_ask},
    [SECTION_TRADE_OFFER] = {FOR_PLAYERS, handle_trade_offer},
    [SECTION_TRADE_ACCEPT] = {FOR_PLAYERS, handle_trade_accept},
    [SECTION_TRADE_CANCEL] = {FOR_PLAYERS, handle_trade_cancel},
    [SECTION_MAIL] = {FOR_PLAYERS, handle_mail},
    [SECTION_CLAIM] = {FOR_PLAYERS, handle_claim},

    [SECTION_ADD] = {FOR_PLAYERS | FOR_STEPS, handle_add},
    [SECTION_REMOVE] = {FOR_STEPS, handle_remove},
    [SECTION_SET_SLOT] = {FOR_STEPS, handle_set_slot},
    [SECTION_CREATE_CHEST] = {FOR_STEPS, handle_create_chest},
    [SECTION_DESTROY_CHEST] = {FOR_STEPS, handle_destroy_chest},
    [SECTION_DESTROY_CHEST_INTO] = {FOR_STEPS, handle_destroy_chest_into},
    [SECTION_ALLOW] = {FOR_STEPS, handle_allow},
    [SECTION_REVOKE] = {FOR_STEPS, handle_revoke},
    [SECTION_SET_PUBLIC] = {FOR_STEPS, handle_set_public},
    [SECTION_KICK] = {FOR_GAME, handle_kick},
    [SECTION_ERASE] = {FOR_GAME, handle_erase},
    [SECTION_SPEND] = {FOR_STEPS, handle_spend},
    [SECTION_RETAG] = {FOR_STEPS, handle_retag},
    [SECTION_SET_LAYOUT] = {FOR_GAME, handle_set_layout},
    [SECTION_IMPORT] = {FOR_GAME, handle_import},
    [SECTION_ALLOW_BANK] = {FOR_STEPS, handle_allow_bank},
    [SECTION_REVOKE_BANK] = {FOR_STEPS, handle_revoke_bank},
    [SECTION_MAKE_PILE] = {FOR_STEPS, handle_make_pile},
    [SECTION_SHOW] = {FOR_GAME, handle_show},
    [SECTION_HIDE] = {FOR_GAME, handle_hide},
    [SECTION_CONFIRM] = {FOR_GAME, handle_confirm},
    [SECTION_FORGET] = {FOR_GAME, handle_forget},
    [SECTION_BATCH] = {FOR_GAME, handle_batch},
    [SECTION_TRANSFER] = {FOR_STEPS, handle_transfer},
    [SECTION_CLEAR] = {FOR_STEPS, handle_clear},
    [SECTION_SPILL] = {FOR_STEPS, handle_spill},
    [SECTION_COLLECT] = {FOR_STEPS, handle_collect},
    [SECTION_CRAFT_IN] = {FOR_STEPS, handle_craft_in},
    [SECTION_ALLOW_FLAG] = {FOR_STEPS, handle_allow_flag},
    [SECTION_REVOKE_FLAG] = {FOR_STEPS, handle_revoke_flag},
    [SECTION_TAKE_OVER] = {FOR_GAME, handle_take_over},
    [SECTION_RESTOCK] = {FOR_STEPS, handle_restock},
    [SECTION_MAIL_NEW] = {FOR_STEPS, handle_mail_new},
    [SECTION_MAIL_FROM] = {FOR_STEPS, handle_mail_from},
    [SECTION_UNDO] = {FOR_GAME, handle_undo},

    [SECTION_SYNC] = {FOR_BOTH, handle_sync},
    [SECTION_REFRESH] = {FOR_BOTH, handle_refresh},
    [SECTION_INSPECT] = {FOR_GAME, handle_inspect},
    [SECTION_SUPPLY] = {FOR_GAME, handle_supply},
    [SECTION_ONLINE] = {FOR_GAME, handle_online},
    [SECTION_RELOAD] = {FOR_GAME, handle_reload},
    [SECTION_LISTEN] = {FOR_GAME, handle_listen},
    [SECTION_FOLLOW] = {FOR_GAME, handle_follow},
    [SECTION_UNFOLLOW] = {FOR_GAME, handle_unfollow},
    [SECTION_CHESTS] = {FOR_GAME, handle_chests},
    [SECTION_RIGHTS] = {FOR_GAME, handle_rights},
    [SECTION_STOCKS] = {FOR_BOTH, handle_stocks},
    [SECTION_LETTERS] = {FOR_BOTH, handle_letters},
    [SECTION_HISTORY] = {FOR_GAME, handle_history},
    [SECTION_FLOWS] = {FOR_GAME, handle_flows},
};

const Handler *handler_for(int type) {
    return type < SECTION_TYPES && HANDLERS[type].run ? &HANDLERS[type] : NULL;
}

Reason handler_run(Request *request) {
    Reason reason = REASON_OK;
    if (request->outline != &request->core->outline) {
        reason = translate_operation(request);
    }
    if (!reason) {
        reason = HANDLERS[request->operation.type].run(request);
    }
    // Left over if the operation names no player or chest. To go on would be to ignore it.
    bool has_idle_guard = request->guard_count && request->operation.type < FIRST_QUERY;
    return reason || !has_idle_guard ? reason : REASON_MALFORMED;
}
