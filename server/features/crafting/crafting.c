// A player's crafts, and the game's in a player or a chest.
#include "crafting/requests.h"
#include "dispatch/handling.h"
#include "loot/loot.h"
#include "rules/craft.h"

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
    const Recipe *recipe = catalog_recipe_at(action->catalog, request->operation.craft.recipe);
    WireEvent event = {.kind = EVENT_CRAFTED, .player = slice_of(action->reach->own->name)};
    event.recipe = slice_of(recipe->key);
    event.count = action->value;
    Packer made = {0};
    pack_made(&made, action, first_serial);
    event.made = wire_packed(&made);
    request_event(request, event, (Stack){0});
    buffer_free(&made.bytes);
}

// A craft of as many as possible goes no further than its loot can be rolled.
static int64_t times_to_try(const Request *request, Owner *owner, const Recipe *recipe,
                            int64_t times, bool up_to) {
    if (!up_to || recipe == NULL || recipe->loot == NULL) {
        return times;
    }
    LootRoll roll = loot_of_recipe(request->engine, owner, recipe, times);
    return loot_most_times(request->txn, &roll);
}

static Reason give_any_loot(Request *request, Owner *owner, const Recipe *recipe, int64_t times) {
    if (recipe->loot == NULL) {
        return REASON_OK;
    }
    LootRoll roll = loot_of_recipe(request->engine, owner, recipe, times);
    return loot_give(request, &roll);
}

Reason handle_craft(Request *request) {
    Reach reach;
    PlayerAction action = request_action(request, &reach);
    int64_t first_serial = *request->txn->last_serial + 1;
    Owner *player = request->actor->player;
    Section operation = request->operation;
    WireCraft *asked = &operation.craft;
    const Recipe *recipe = catalog_recipe_at(action.catalog, asked->recipe);
    asked->times = times_to_try(request, player, recipe, asked->times, asked->up_to);
    Reason reason = action_run(&action, &operation);
    if (reason) {
        return reason;
    }
    transaction_allow_making_each(request->engine, action.made, action.value);
    request->answer.value = action.value;
    tell_game(request, &action, first_serial);
    return give_any_loot(request, player, recipe, action.value);
}

Reason handle_craft_in(Request *request) {
    const WireCraftIn *asked = &request->operation.craft_in;
    const Recipe *recipe = catalog_recipe_at(request->engine->catalog, asked->recipe);
    if (recipe == NULL) {
        return REASON_UNKNOWN_RECIPE;
    }
    Owner *holder = NULL;
    Reason reason = request_holder(request, asked->owner, VERB_CHANGE, &holder);
    if (reason) {
        return reason;
    }
    request->answer.value = times_to_try(request, holder, recipe, asked->times, asked->up_to);
    reason =
        craft_recipe(request->txn, holder->inventory, recipe, &request->answer.value, asked->up_to);
    if (reason) {
        return reason;
    }
    transaction_allow_making_each(request->engine, &recipe->outputs, request->answer.value);
    return give_any_loot(request, holder, recipe, request->answer.value);
}

const Feature CRAFTING_FEATURE = {.requests = CRAFTING_REQUESTS};
