// Names each roll, so that it is the same when it is run again, and tells the game what it gave.
#include "loot/loot.h"

#include "documents/world.h"
#include "loot/counts.h"
#include "loot/requests.h"
#include "loot/seed.h"
#include "sessions/connection.h"

// A block of draws takes about as long as so many of the steps that work is counted in.
enum { WORK_STEPS_IN_A_BLOCK = 4 };

LootRoll loot_of_recipe(const Engine *engine, Owner *owner, const Recipe *recipe, int64_t times) {
    const LootTable *table = catalog_loot_table(engine->catalog, slice_of(recipe->loot));
    REQUIRE(table != NULL);
    return (LootRoll){table, times, owner, .recipe = recipe};
}

LootRoll loot_of_item(const Engine *engine, Owner *owner, const Item *item) {
    const LootTable *table = catalog_loot_table(engine->catalog, slice_of(item->loot));
    REQUIRE(table != NULL);
    return (LootRoll){table, 1, owner, .item = item};
}

static bool is_counted_by_owner(const Request *request) {
    return request->actor->role == ACTOR_PLAYER || request->actor->role == ACTOR_SERVER;
}

// Appends what a second try of the game's request has in common with the first, and no other has.
static void put_request(Buffer *name, const Request *request) {
    const Connection *connection = request->actor->connection;
    if (request->key.size) {
        buffer_put(name, 'k', 1);
        buffer_append(name, request->key);
    } else if (request->sequence) {
        buffer_put(name, 's', 1);
        buffer_put(name, (uint64_t)request->sequence, 8);
        buffer_append(name, cached_name(&connection->session->cached));
    } else {
        buffer_put(name, 't', 1);
        buffer_put(name, (uint64_t)request->engine->world->counters.transactions, 8);
    }
}

static void roll_named(Engine *engine, Slice name, const LootRoll *roll, int64_t times,
                       Drops *drops) {
    Draws draws = draws_named(seed_of(engine), name);
    for (int64_t i = 0; i < times; i++) {
        roll_table(roll->table, &draws, drops);
    }
    work_count_steps(&engine->work, (int64_t)draws.blocks * WORK_STEPS_IN_A_BLOCK);
}

static void roll_all(Request *request, const LootRoll *roll, Drops *drops) {
    uint8_t room[256];
    Buffer name = BUFFER_OVER(room);
    buffer_put(&name, request->actor->role, 1);
    buffer_put_sized(&name, slice_of(roll->table->key), 1);
    if (is_counted_by_owner(request)) {
        counts_put_owner(&name, roll->owner);
        size_t common = name.size;
        int64_t first = counts_take(request, roll->owner, roll->table, roll->times);
        for (int64_t i = 0; i < roll->times; i++) {
            name.size = common;
            buffer_put(&name, (uint64_t)(first + i), 8);
            roll_named(request->engine, buffer_slice(&name), roll, 1, drops);
        }
    } else {
        put_request(&name, request);
        roll_named(request->engine, buffer_slice(&name), roll, roll->times, drops);
    }
    buffer_free(&name);
}

static void count_lots(Tally *totals, const Drops *drops, int64_t sign) {
    MAP_EACH (entry, drops->lots) {
        const Stack *lot = map_value(entry);
        tally_add(totals, lot->item, sign * lot->count);
    }
}

void loot_draw(Request *request, const LootRoll *roll, Drops *drops) {
    REQUIRE(roll->times >= 1);
    if (request->is_dry_run) {
        return;
    }
    Tally made = {0};
    int64_t steps_before = drops->steps;
    count_lots(&made, drops, -1);
    roll_all(request, roll, drops);
    count_lots(&made, drops, 1);
    transaction_allow_making_all(request->engine, &made);
    tally_free(&made);
    work_count_steps(&request->engine->work, drops->steps - steps_before);
}

static void pack_totals(Packer *list, const Drops *drops) {
    Tally untold = {0};
    count_lots(&untold, drops, 1);
    MAP_EACH (entry, drops->lots) {
        const Item *item = ((const Stack *)map_value(entry))->item;
        int64_t total = tally_get(&untold, item);
        if (total) {
            wire_pack(list, FIELD_AMOUNTS, &(WireTag){slice_of(item->key), total});
            tally_add(&untold, item, -total);
        }
    }
    tally_free(&untold);
}

static void put_event(Request *request, const LootRoll *roll, Packed totals) {
    OwnerName owner = owner_name(roll->owner);
    WireEvent event = {.kind = EVENT_ROLLED, .count = roll->times, .rolled = totals};
    *(owner.kind == OWNER_PLAYER ? &event.player : &event.chest) = owner.name;
    event.table = slice_of(roll->table->key);
    event.item = slice_of(roll->item ? roll->item->key : NULL);
    event.recipe = slice_of(roll->recipe ? roll->recipe->key : NULL);
    request_event(request, event, (Stack){0});
}

void loot_tell(Request *request, const LootRoll *roll, const Drops *drops) {
    Packer totals = {0};
    pack_totals(&totals, drops);
    if (is_counted_by_owner(request)) {
        put_event(request, roll, wire_packed(&totals));
    } else {
        WIRE_PUT(&request->attached, ROLLED, rolled, .items = wire_packed(&totals));
    }
    buffer_free(&totals.bytes);
}

Reason loot_give(Request *request, const LootRoll *roll) {
    Reason reason = loot_check(request, roll);
    if (reason) {
        return reason;
    }
    Drops drops = {0};
    loot_draw(request, roll, &drops);
    loot_place(request, roll, &drops);
    loot_tell(request, roll, &drops);
    drops_free(&drops);
    return REASON_OK;
}

const Feature LOOT_FEATURE = {
    .requests = LOOT_REQUESTS,
    .owner_cells = ROLL_COUNT_CELLS,
    .lists = (const WorldList *const[]){&SEED_LIST, NULL},
    .world_loaded = seed_ensure,
    .slots_changed = counts_mark_new_chests,
};
