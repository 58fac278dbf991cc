// What each operation does. handlers.c says who may ask for which.
#ifndef COFFER_HANDLERS_H
#define COFFER_HANDLERS_H

#include "handling.h"

typedef enum {
    FOR_PLAYERS = 1 << ROLE_PLAYER,
    FOR_GAME = 1 << ROLE_GAME,
    FOR_BATCHES = 4,
    FOR_BOTH = FOR_PLAYERS | FOR_GAME,
    FOR_STEPS = FOR_GAME | FOR_BATCHES,
} Audience;

typedef struct {
    unsigned audience;
    Reason (*run)(Request *request);
} Handler;

// NULL for a type that is no operation.
const Handler *handler_for(int type);
// Runs that of the request's operation, which must have one.
Reason handler_run(Request *request);

// handle_play.c
Reason handle_play(Request *request);
Reason handle_select(Request *request);

// handle_items.c
Reason handle_add(Request *request);
Reason handle_remove(Request *request);
Reason handle_set_slot(Request *request);
Reason handle_craft_in(Request *request);

// handle_hauls.c
Reason handle_transfer(Request *request);
Reason handle_clear(Request *request);
Reason handle_spill(Request *request);

// handle_batch.c
Reason handle_batch(Request *request);

// handle_chests.c
Reason handle_open(Request *request);
Reason handle_close(Request *request);
Reason handle_create_chest(Request *request);
Reason handle_destroy_chest(Request *request);
Reason handle_destroy_chest_into(Request *request);

// handle_rights.c
Reason handle_allow(Request *request);
Reason handle_allow_bank(Request *request);
Reason handle_revoke_bank(Request *request);
Reason handle_allow_flag(Request *request);
Reason handle_revoke_flag(Request *request);
Reason handle_revoke(Request *request);
Reason handle_set_public(Request *request);

// handle_ground.c
Reason handle_drop(Request *request);
Reason handle_make_pile(Request *request);
Reason handle_pick_up(Request *request);
Reason handle_collect(Request *request);

// handle_stacks.c
Reason handle_spend(Request *request);
Reason handle_retag(Request *request);

// handle_layouts.c
Reason handle_set_layout(Request *request);
Reason handle_import(Request *request);

// handle_subscriptions.c
Reason handle_show(Request *request);
Reason handle_hide(Request *request);
Reason handle_listen(Request *request);
Reason handle_confirm(Request *request);
Reason handle_forget(Request *request);
Reason handle_follow(Request *request);
Reason handle_unfollow(Request *request);

// handle_admin.c
Reason handle_kick(Request *request);
Reason handle_erase(Request *request);
Reason handle_reload(Request *request);
Reason handle_take_over(Request *request);

// handle_queries.c
Reason handle_sync(Request *request);
Reason handle_refresh(Request *request);
Reason handle_inspect(Request *request);
Reason handle_supply(Request *request);

// handle_lists.c
Reason handle_online(Request *request);
Reason handle_chests(Request *request);
Reason handle_rights(Request *request);

// economy/
Reason handle_deal(Request *request);
Reason handle_restock(Request *request);
Reason handle_stocks(Request *request);
Reason handle_trade_ask(Request *request);
Reason handle_trade_offer(Request *request);
Reason handle_trade_accept(Request *request);
Reason handle_trade_cancel(Request *request);
Reason handle_mail(Request *request);
Reason handle_mail_new(Request *request);
Reason handle_mail_from(Request *request);
Reason handle_claim(Request *request);
Reason handle_letters(Request *request);

// ledger/
Reason handle_history(Request *request);
Reason handle_flows(Request *request);
Reason handle_undo(Request *request);

#endif
