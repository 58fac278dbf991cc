// The call that each move makes into the library.
#include "moves.h"

// With the players and the chests, that stays within what one player can watch.
enum { SHOWN_PILES_MAX = WATCHED_MAX - FIRST_PILE };

static CofferRequest click_about(CofferClient *client, Move move, const Choices *c) {
    CofferSlot slot = c->slots[0];
    switch (move) {
    case MOVE_CLICK:
        return coffer_click(client, slot);
    case MOVE_RIGHT_CLICK:
        return coffer_right_click(client, slot);
    case MOVE_SHIFT:
        return coffer_shift_click(client, slot, c->flag ? c->chest : COFFER_OWN);
    case MOVE_DOUBLE_CLICK:
        return coffer_double_click(client, slot, c->flag ? c->chest : COFFER_OWN);
    case MOVE_DRAG:
        return coffer_drag(client, c->slots, c->slot_count, c->flag);
    case MOVE_MOVE:
        return coffer_move(client, c->filled, c->slots[1]);
    case MOVE_MOVE_SOME:
        return coffer_move_some(client, slot, c->slots[1], c->count);
    case MOVE_DISCARD:
        return coffer_discard(client, slot);
    case MOVE_DISCARD_SOME:
        return coffer_discard_some(client, slot, c->count);
    case MOVE_SORT:
        return coffer_sort(client, slot.inventory, slot.container);
    case MOVE_TAKE_ALL:
        return coffer_take_all(client, c->chest);
    case MOVE_CRAFT:
        return coffer_craft(client, c->recipe, c->count);
    case MOVE_CRAFT_MAX:
        return coffer_craft_max(client, c->recipe);
    case MOVE_OPEN:
        return coffer_open(client, c->chest_name.text);
    case MOVE_CLOSE:
        return coffer_close(client, c->chest);
    case MOVE_SYNC:
        return coffer_sync(client);
    default:
        REQUIRE(move == MOVE_VERIFY);
        return coffer_verify(client);
    }
}

static CofferRequest handle_a_stack(CofferClient *client, Move move, const Choices *c) {
    switch (move) {
    case MOVE_MOVE_TURNED:
        return coffer_move_turned(client, c->filled, c->slots[1]);
    case MOVE_TURN:
        return coffer_turn(client, c->filled);
    case MOVE_USE:
        return c->aim.size ? coffer_use_at(client, c->filled, c->aim.data, c->aim.size)
                           : coffer_use(client, c->filled);
    case MOVE_COMBINE:
        return coffer_combine(client, c->filled, c->slots[1]);
    case MOVE_BELT:
        return coffer_set_belt(client, c->small % BELT_PLACES, c->filled);
    case MOVE_UNBELT:
        return coffer_clear_belt(client, c->small);
    case MOVE_PRESS:
        return c->aim.size
                   ? coffer_press_at(client, c->small % BELT_PLACES, c->aim.data, c->aim.size)
                   : coffer_press(client, c->small % BELT_PLACES);
    case MOVE_SELECT:
        return coffer_select(client, c->small % HOTBAR_PLACES);
    case MOVE_HOTBAR_SWAP:
        return coffer_hotbar_swap(client, c->slots[0], c->small % HOTBAR_PLACES);
    case MOVE_DEPOSIT:
        return c->flag ? coffer_deposit_all(client, c->chest)
                       : coffer_quick_stack(client, c->chest);
    case MOVE_DROP:
        return coffer_drop(client, c->filled);
    case MOVE_DROP_SOME:
        return coffer_drop_some(client, c->filled, c->count);
    default:
        REQUIRE(move == MOVE_PICK_UP);
        return coffer_pick_up(client, c->pile_name.text);
    }
}

static CofferRequest govern_owner(Actor *actor, Move move, const Choices *c) {
    CofferClient *client = actor->client;
    switch (move) {
    case MOVE_ADD:
        return coffer_add(client, c->owner, c->item, c->count);
    case MOVE_ADD_EXACT:
        return coffer_add_exact(client, c->owner, c->item, c->count);
    case MOVE_REMOVE:
        return coffer_remove(client, c->owner, c->item, c->count);
    case MOVE_SET_SLOT:
        return coffer_set_slot(client, c->owner, c->slots[0].container, c->slots[0].index,
                               c->small ? c->item : NULL, c->count);
    case MOVE_SPEND:
        return coffer_spend(client, c->stack, c->count);
    case MOVE_SPEND_ALL:
        return coffer_spend_all(client, c->small ? c->stack : c->part);
    case MOVE_SET_TAG:
        return coffer_set_tag(client, c->stack, c->tag, c->small);
    case MOVE_CHANGE_TAG:
        return coffer_change_tag(client, c->stack, c->tag, c->flag ? c->count : -c->small);
    case MOVE_SET_DATA:
        return coffer_set_data(client, c->stack, c->data);
    case MOVE_BIND:
        return coffer_bind(client, c->stack, c->flag ? c->own_name : NULL);
    case MOVE_UNBIND:
        return coffer_unbind(client, c->stack);
    case MOVE_IMPORT_EXPORT:
        return imports_send_export(actor, c->holder);
    case MOVE_IMPORT:
        return imports_make_one(actor, c->owner);
    default:
        REQUIRE(move == MOVE_SHOW);
        if (c->holder >= FIRST_PILE && actor->world->piles_shown++ >= SHOWN_PILES_MAX) {
            return coffer_hide(client, c->owner, c->player_name);
        }
        return coffer_show(client, c->owner, c->player_name);
    }
}

static CofferRequest govern_target(CofferClient *client, Move move, const Choices *c) {
    switch (move) {
    case MOVE_ADD_TO:
        return coffer_add_to(client, c->part, c->item, c->count, (CofferExcess)c->small);
    case MOVE_REMOVE_FROM:
        return coffer_remove_from(client, c->part, c->flag ? c->item : key_known_to(client, ORE),
                                  c->count);
    case MOVE_REMOVE_ANY:
        return coffer_remove_any(client, c->part, c->kind, c->count);
    case MOVE_CRAFT_IN:
        return coffer_craft_in(client, c->owner, c->recipe, MAX_OF(c->small, 1));
    case MOVE_CRAFT_MAX_IN:
        return coffer_craft_max_in(client, c->owner, c->recipe);
    case MOVE_TRANSFER:
        return coffer_transfer(client, c->part, c->destination);
    case MOVE_TRANSFER_SOME:
        return coffer_transfer_some(client, c->small ? c->stack : c->part, c->destination,
                                    c->count);
    case MOVE_ROLL:
        return coffer_roll(client, c->table, c->owner, c->rolls);
    case MOVE_CLEAR:
        return coffer_clear(client, c->part);
    default:
        REQUIRE(move == MOVE_SPILL);
        return coffer_spill(client, c->part, c->small);
    }
}

static CofferRequest govern_access(CofferClient *client, Move move, const Choices *c) {
    const char *chest = c->chest_name.text;
    switch (move) {
    case MOVE_CREATE_CHEST:
        return coffer_create_chest(client, chest, NULL, 2 * c->small + 1, c->flag);
    case MOVE_ENSURE_CHEST:
        return coffer_ensure_chest(client, chest, c->chest_layout, c->small + 1, c->flag);
    case MOVE_DESTROY_CHEST:
        return coffer_destroy_chest(client, chest, c->flag);
    case MOVE_DESTROY_CHEST_INTO:
        return coffer_destroy_chest_into(client, chest, c->owner);
    case MOVE_ALLOW:
        return coffer_allow_chest(client, chest, c->player_name, c->small);
    case MOVE_REVOKE:
        return coffer_revoke_chest(client, chest, c->player_name);
    case MOVE_SET_PUBLIC:
        return coffer_set_public(client, chest, c->flag);
    case MOVE_ASSIGN_CHEST:
        return coffer_assign_chest(client, chest, c->own_name);
    case MOVE_KICK:
        return coffer_kick(client, c->player_name);
    case MOVE_ERASE:
        return coffer_erase(client, c->player_name);
    case MOVE_ERASE_STRANGER:
        return coffer_erase(client, c->stranger_name);
    case MOVE_SET_LAYOUT:
        return coffer_set_layout(client, c->player_name, c->layout);
    case MOVE_ALLOW_FLAG:
        return coffer_allow_flag(client, c->flag_name, c->player_name, c->small);
    case MOVE_REVOKE_FLAG:
        return coffer_revoke_flag(client, c->flag_name, c->player_name);
    case MOVE_ALLOW_BANK:
        return coffer_allow_bank(client, c->bank, c->player_name, c->small);
    default:
        REQUIRE(move == MOVE_REVOKE_BANK);
        return coffer_revoke_bank(client, c->bank, c->player_name);
    }
}

static CofferRequest govern_world(Actor *actor, Move move, const Choices *c) {
    CofferClient *client = actor->client;
    const char *any_consumer = CONSUMER_NAMES[c->small < CONSUMERS ? c->small : actor->consumer];
    switch (move) {
    case MOVE_HIDE:
        return coffer_hide(client, c->owner, c->player_name);
    case MOVE_MAKE_PILE:
        return coffer_make_pile(client, c->item, c->count, c->small, c->flag);
    case MOVE_ROLL_PILE:
        return coffer_roll_pile(client, c->table, c->rolls, c->small, c->flag);
    case MOVE_LISTEN:
        return coffer_listen(client, CONSUMER_NAMES[actor->consumer]);
    case MOVE_CONFIRM:
        return coffer_confirm(client, c->flag ? CONSUMER_NAMES[actor->consumer] : any_consumer,
                              actor->heard_event + (c->small == 0));
    case MOVE_FORGET:
        return coffer_forget_consumer(client, any_consumer);
    case MOVE_HEAR_NEWS:
        return coffer_listen(client, NULL);
    case MOVE_REPLAY:
        return coffer_replay(client, CONSUMER_NAMES[actor->consumer], c->recent_event);
    case MOVE_COLLECT:
        return coffer_collect(client, c->pile_name.text, c->player_name);
    case MOVE_SET_LOSSY:
        return coffer_set_lossy(client, any_consumer, c->flag);
    case MOVE_CANCEL_ORDER:
        return coffer_cancel_order(client, timing_choose_order(actor, c->small));
    case MOVE_CANCEL_ORDER_OF:
        return coffer_cancel_order_of(client, HOLDER_NAMES[actor->world->latest_orderer],
                                      MAX_OF(actor->world->latest_craft_order, 1) +
                                          (c->small == 0));
    case MOVE_ADVANCE:
        return coffer_advance_clock(client, c->small);
    case MOVE_TAKE_OVER:
        return coffer_take_over(client);
    default:
        REQUIRE(move == MOVE_RELOAD);
        return coffer_reload(client);
    }
}

static CofferRequest consult(Actor *actor, Move move, const Choices *c) {
    static const char *const PREFIXES[] = {NULL, "b", "pile.", "pile.1"};
    static const char *const NAME_PREFIXES[] = {NULL, "b", "ZO", "zoey"};
    CofferClient *client = actor->client;
    switch (move) {
    case MOVE_INSPECT:
        return coffer_inspect(client, c->owner);
    case MOVE_SUPPLY:
        return coffer_supply(client, c->item);
    case MOVE_RECOUNT:
        return coffer_recount(client, c->item);
    case MOVE_ONLINE:
        return coffer_list_online(client, c->flag ? c->player_name : NULL);
    case MOVE_LIST_PLAYERS:
        return coffer_list_players(client, NAME_PREFIXES[c->small],
                                   c->flag ? c->player_name : NULL);
    case MOVE_LIST_CHESTS:
        return coffer_list_chests(client, PREFIXES[c->small], c->flag ? c->chest_name.text : NULL);
    case MOVE_LIST_RIGHTS:
        return coffer_list_rights(client, c->owner, c->small ? NULL : c->player_name);
    default:
        REQUIRE(move == MOVE_FOLLOW || move == MOVE_UNFOLLOW);
        if (move == MOVE_FOLLOW &&
            (c->holder < FIRST_PILE || actor->world->piles_followed++ < SHOWN_PILES_MAX)) {
            return coffer_follow(client, c->owner);
        }
        CofferRequest request = coffer_unfollow(client, c->owner);
        if (c->holder < FIRST_PILE) {
            actor->follow_handles[c->holder] = 0;
            actor->last_unfollows[c->holder] = MAX_OF(actor->last_unfollows[c->holder], request);
        }
        return request;
    }
}

CofferRequest call_for_move(Actor *actor, Move move, const Choices *choices) {
    if (is_guild_move(move)) {
        return call_for_guild(actor, move, choices);
    }
    if (move >= MOVE_BUY) {
        return call_for_dealing(actor, move, choices);
    }
    if (move < MOVE_ADD) {
        if (move < MOVE_MOVE_TURNED) {
            return click_about(actor->client, move, choices);
        }
        return handle_a_stack(actor->client, move, choices);
    }
    if (move < MOVE_CREATE_CHEST) {
        return move < MOVE_ADD_TO ? govern_owner(actor, move, choices)
                                  : govern_target(actor->client, move, choices);
    }
    if (move < MOVE_HIDE) {
        return govern_access(actor->client, move, choices);
    }
    if (move < MOVE_INSPECT) {
        return govern_world(actor, move, choices);
    }
    return consult(actor, move, choices);
}
