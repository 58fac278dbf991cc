// A player's requests that are a shared rule on what is in reach. The rule's refusal is the answer.
#include "dispatch/handling.h"
#include "items/requests.h"

static int compare_made(const void *a, const void *b) {
    int64_t left = ((const WireMade *)a)->serial;
    int64_t right = ((const WireMade *)b)->serial;
    return (left > right) - (left < right);
}

static bool is_among(const Amounts *amounts, const Item *item) {
    LIST_EACH (i, *amounts) {
        if (amounts->at[i].item == item) {
            return true;
        }
    }
    return false;
}

// The serials that the craft has given out are those from `first` up to the counter. Those of other
// worlds may lie above them.
static void pack_made(Packer *list, const PlayerAction *action, int64_t first) {
    REQUIRE(action->made != NULL);
    int64_t last = *action->txn->last_serial;
    LIST(WireMade) made = {0};
    Walk walk = walk_over(action->txn, action->reach->own, PURPOSES_CARRIED);
    while (last >= first && walk_next(&walk)) {
        Stack stack = walk.stack;
        if (stack.serial >= first && stack.serial <= last && is_among(action->made, stack.item)) {
            LIST_ADD(made, (WireMade){slice_of(stack.item->key), stack.serial});
        }
    }
    if (made.count) {
        qsort(made.at, made.count, sizeof *made.at, compare_made);
    }
    LIST_EACH (i, made) {
        wire_pack(list, FIELD_MADE, &made.at[i]);
    }
    free(made.at);
}

static void tell_game(Request *request, const PlayerAction *action, int64_t first_serial) {
    const Section *operation = &request->operation;
    WireEvent event = {.player = slice_of(action->reach->own->name)};
    if (operation->type == SECTION_CRAFT) {
        event.kind = EVENT_CRAFTED;
        event.recipe = slice_of(catalog_recipe_at(action->catalog, operation->craft.recipe)->key);
        event.count = action->value;
        Packer made = {0};
        pack_made(&made, action, first_serial);
        event.made = wire_packed(&made);
        request_event(request, event, (Stack){0});
        buffer_free(&made.bytes);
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
    int64_t first_serial = *request->txn->last_serial + 1;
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
    tell_game(request, &action, first_serial);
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
