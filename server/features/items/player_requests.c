// A player's requests that are a shared rule on what is in reach. The rule's refusal is the answer.
#include "dispatch/handling.h"
#include "items/requests.h"

static void tell_game(Request *request, const PlayerAction *action) {
    const Section *operation = &request->operation;
    WireEvent event = {.player = slice_of(action->reach->own->name)};
    if (operation->type == SECTION_CRAFT) {
        event.kind = EVENT_CRAFTED;
        event.recipe = slice_of(catalog_recipe_at(action->catalog, operation->craft.recipe)->key);
        event.count = action->value;
        request_event(request, event, (Stack){0});
    } else if (action->event.count) {
        event.kind = EVENT_USED;
        event.container = slice_of(action->used.container->key);
        event.slot = action->used.index;
        event.bytes = operation->type == SECTION_USE ? operation->use.aim : operation->press.aim;
        request_event(request, event, action->event);
    }
}

Reason handle_rule(Request *request) {
    Reach reach;
    PlayerAction action = request_action(request, &reach);
    Reason reason = action_run(&action, &request->operation);
    if (reason == REASON_LIMIT_REACHED) { // the one limit that the rules name: a combine meets it
        return request_limit(request, "tags of a stack", TAGS_MAX);
    }
    if (reason) {
        return reason;
    }
    if (action.made) {
        int64_t times = request->operation.type == SECTION_CRAFT ? action.value : 1;
        transaction_allow_making_each(request->engine, action.made, times);
    }
    request->answer.value = action.value;
    tell_game(request, &action);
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
