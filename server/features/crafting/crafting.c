// A player's crafts, and the game's in a player or a chest. Those that take time are left to the
// player's queue, or to a furnace.
#include "crafting/crafted.h"
#include "crafting/furnace.h"
#include "crafting/laps.h"
#include "crafting/ordering.h"
#include "crafting/queue.h"
#include "crafting/requests.h"
#include "crafting/workload.h"
#include "dispatch/handling.h"
#include "loot/loot.h"
#include "rules/craft.h"

// A craft of as many as possible goes no further than its loot can be rolled.
static int64_t times_to_try(const Request *request, Owner *owner, const Recipe *recipe,
                            int64_t times, bool up_to) {
    if (!up_to || recipe->loot == NULL) {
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
    if (recipe == NULL) {
        return REASON_UNKNOWN_RECIPE;
    }
    if (recipe->duration_ms) {
        return order_crafts(request, recipe);
    }
    asked->times = times_to_try(request, player, recipe, asked->times, asked->up_to);
    action.is_arranged_later = true; // loot may follow
    Reason reason = action_run(&action, &operation);
    if (reason) {
        return reason;
    }
    transaction_allow_making_each(request->engine, action.made, action.value);
    request->answer.value = action.value;
    tell_game_of_crafts(request, player->inventory, recipe, action.value, first_serial);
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

static int64_t due_ms(Engine *engine, Owner *owner) {
    return owner_kind(owner) == OWNER_PLAYER ? queue_due_ms(engine, owner)
                                             : furnace_due_ms(engine, owner);
}

static Reason run(Request *request, Owner *owner, int64_t until_ms) {
    return owner_kind(owner) == OWNER_PLAYER ? queue_run(request, owner, until_ms)
                                             : furnace_run(request, owner, until_ms);
}

static const Process CRAFTING = {"crafting", MAKES_UNITS | DESTROYS_UNITS, due_ms, run,
                                 .heeds_changes = true};

static void review(Engine *engine, Owner *owner) {
    // Only catching up lies in the past.
    if (transaction_slots(engine)->now_ms == engine->clock.now_ms) {
        laps_forget(owner);
    }
    if (owner_kind(owner) == OWNER_PLAYER) {
        queue_review(engine, owner);
    } else {
        furnace_review(engine, owner);
    }
}

static void note_held_changed(Owner *owner) {
    Workload *workload = workload_find(owner);
    if (workload) {
        workload->has_held_changed = true;
    }
}

static void note_replaced(Engine *engine, Owner *owner) {
    (void)engine;
    note_held_changed(owner);
    laps_forget(owner);
}

static void note_changed_slots(Engine *engine, const Committed *committed) {
    (void)engine;
    for (size_t i = 0; i < committed->slot_count; i++) {
        const Container *container = committed->slots[i].container;
        if (container->purpose == PURPOSE_HELD) {
            note_held_changed(container->inventory->keeper);
        }
    }
}

const Feature CRAFTING_FEATURE = {
    .requests = CRAFTING_REQUESTS,
    .owner_cells = WORKLOAD_CELLS,
    .processes = (const Process *const[]){&CRAFTING, NULL},
    .slots_changed = note_changed_slots,
    .owner_changed = review,
    .inventory_replaced = note_replaced,
    .put_with_inventory = workload_put_orders,
};
