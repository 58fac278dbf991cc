#include "piles.h"

#include "change.h"
#include "events.h"
#include "publish.h"
#include "rights.h"
#include "state.h"

#include <inttypes.h>

// Each look is at every pile.
enum { LOOK_INTERVAL_MS = 200, EXPIRED_AT_ONCE = 1024 };

Reason pile_begin(Connection *asker, Owner **pile) {
    Core *core = asker->core;
    char name[32];
    snprintf(name, sizeof name, PILE_PREFIX "%" PRId64, core->world.counters.piles + 1);
    Reason reason = owner_get_unused(asker, OWNER_CHEST, slice_of(name), pile);
    if (!reason) {
        owner_set_inventory(core, *pile, inventory_create_chest(slice_of(name), PILE_SLOTS));
        change_include(core, *pile);
    }
    return reason;
}

bool piles_have_room(const Core *core) {
    return map_count(&core->world.piles) < PILES_MAX;
}

int64_t pile_finish(Core *core, const Owner *pile, int64_t seconds) {
    int64_t expires_at_ms = core->now.unix_ms + seconds * 1000;
    world_set(core, &core->world.piles, cached_name(&pile->cached), expires_at_ms);
    core->piles_due_ms = MIN_OF(core->piles_due_ms, expires_at_ms);
    return ++core->world.counters.piles;
}

static const int64_t *expiry_of(const Core *core, const Owner *owner) {
    bool is_chest = owner->inventory && owner->inventory->kind == OWNER_CHEST;
    return is_chest ? map_get(&core->world.piles, cached_name(&owner->cached)) : NULL;
}

bool owner_is_pile(const Core *core, const Owner *owner) {
    return expiry_of(core, owner) != NULL;
}

bool pile_has_expired(const Core *core, const Owner *owner) {
    const int64_t *expires_at_ms = expiry_of(core, owner);
    return expires_at_ms && core->now.unix_ms >= *expires_at_ms;
}

void pile_vanish_if_empty(Core *core, Owner *owner) {
    if (owner_is_pile(core, owner) && inventory_stacks(&CONFIRMED, owner->inventory) == 0) {
        chest_destroy(core, owner);
    }
}

void pile_forget(Core *core, const Owner *owner) {
    if (owner_is_pile(core, owner)) {
        world_set(core, &core->world.piles, cached_name(&owner->cached), -1);
    }
}

// One that has yet to be loaded, or has no room for its events, waits for a later look.
static void expire(Core *core, Slice name) {
    Owner *pile = NULL;
    if (owner_get(core, NULL, OWNER_CHEST, name, &pile) || pile->inventory == NULL) {
        return;
    }
    int64_t stacks = 0;
    for (Walk walk = walk_over(&CONFIRMED, pile->inventory, PURPOSE_STORAGE); walk_next(&walk);) {
        stacks++;
    }
    if (!events_have_room(core, stacks)) {
        return;
    }
    core->world.counters.transactions++;
    for (Walk walk = walk_over(&CONFIRMED, pile->inventory, PURPOSE_STORAGE); walk_next(&walk);) {
        event_record(core, EVENT_EXPIRED, NULL, pile->inventory->name, walk.stack);
    }
    chest_destroy(core, pile);
    publish_to_others(core);
}

void piles_expire(Core *core) {
    int64_t now_ms = core->now.unix_ms;
    if (now_ms < core->piles_due_ms) {
        return;
    }
    int64_t next_ms = INT64_MAX;
    size_t tried = 0;
    MAP_EACH (entry, core->world.piles) {
        int64_t expires_at_ms = *(const int64_t *)map_value(entry);
        next_ms = MIN_OF(next_ms, expires_at_ms);
        if (expires_at_ms <= now_ms && tried++ < EXPIRED_AT_ONCE) {
            expire(core, map_key(entry));
        }
    }
    core->piles_due_ms = MAX_OF(next_ms, now_ms + LOOK_INTERVAL_MS);
}
