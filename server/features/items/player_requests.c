// A player's requests that are a shared rule on what is in reach. The rule's refusal is the answer.
#include "dispatch/handling.h"
#include "items/requests.h"
#include "loot/loot.h"

static void tell_game_of_use(Request *request, const PlayerAction *action) {
    const Section *operation = &request->operation;
    WireEvent event = {.kind = EVENT_USED, .player = slice_of(action->reach->own->name)};
    event.container = slice_of(action->used.container->key);
    event.slot = action->used.index;
    event.bytes = operation->type == SECTION_USE ? operation->use.aim : operation->press.aim;
    request_event(request, event, action->event);
}

Reason handle_rule(Request *request) {
    Reach reach;
    PlayerAction action = request_action(request, &reach);
    int type = request->operation.type;
    action.is_arranged_later = type == SECTION_USE || type == SECTION_PRESS; // loot may follow
    Reason reason = action_run(&action, &request->operation);
    if (reason == REASON_LIMIT_REACHED) { // the one limit that the rules name: a combine meets it
        return request_limit(request, "tags of a stack", TAGS_MAX);
    }
    if (reason) {
        return reason;
    }
    if (action.made) {
        transaction_allow_making_each(request->engine, action.made, 1);
    }
    request->answer.value = action.value;
    if (action.event.count) {
        tell_game_of_use(request, &action);
    }
    if (action.event.count && action.event.item->loot) {
        LootRoll roll = loot_of_item(request->engine, request->actor->player, action.event.item);
        return loot_give(request, &roll);
    }
    return REASON_OK;
}

static void select_slot(Request *request, const Effect *effect) {
    effect->owner->inventory->selected = (uint32_t)effect->operation.select.slot;
    transaction_touch(request->engine, effect->owner);
}

Reason handle_select(Request *request) {
    Owner *player = request->actor->player;
    Reason reason = handle_rule(request);
    if (reason || request->operation.select.slot == inventory_selected(player->inventory)) {
        return reason;
    }
    return request_later(request, (Effect){select_slot, player});
}
