#include "watching.h"

#include "publish.h"
#include "snapshot.h"
#include "state.h"

#include <string.h>

Watch *watch_of(Connection *connection, const Owner *owner) {
    LIST_EACH (i, connection->watches) {
        if (connection->watches.at[i].owner == owner) {
            return &connection->watches.at[i];
        }
    }
    return NULL;
}

static void start_watch(Connection *connection, Owner *owner) {
    Core *core = connection->core;
    LIST_ADD(connection->watches,
             (Watch){++core->world.counters.transactions, owner, .is_due = true});
    world_save_counters(core); // before the handle is seen
    LIST_ADD(owner->watchers, connection);
    cache_pin(core, &owner->cached);
    publish_mark(connection);
}

static void end_watch(Connection *connection, Watch *watch) {
    Owner *owner = watch->owner;
    LIST_REMOVE_VALUE(owner->watchers, connection);
    cache_unpin(connection->core, &owner->cached);
    inventory_destroy(watch->glimpse);
    const Watch *last = &connection->watches.at[--connection->watches.count];
    memmove(watch, watch + 1, (size_t)(last - watch) * sizeof *watch);
}

static bool can_be_shown(const Inventory *inventory) {
    return inventory &&
           (inventory->kind == OWNER_PLAYER || inventory_capacity(inventory) <= WATCHED_SLOTS_MAX);
}

bool watching_has_room(const Owner *player, const Owner *shown) {
    return map_get(&player->shown, cached_key(&shown->cached)) ||
           (can_be_shown(shown->inventory) && map_count(&player->shown) < WATCHED_MAX);
}

void watching_show(Core *core, Owner *player, Owner *shown) {
    Slice key = cached_key(&shown->cached);
    const int64_t *generation = map_get(&player->shown, key);
    if (generation && *generation == shown->generation) {
        return;
    }
    *map_counter(&player->shown, key) = (uint64_t)shown->generation;
    owner_save_shown(core, player, key);
    if (player->connection && player->connection->stage == STAGE_JOINED) {
        start_watch(player->connection, shown);
    }
}

void watching_hide(Core *core, Owner *player, Slice key, Reason reason) {
    Connection *connection = player->connection;
    for (size_t i = 0; connection && i < connection->watches.count; i++) {
        Watch *watch = &connection->watches.at[i];
        if (slice_equal(cached_key(&watch->owner->cached), key)) {
            WIRE_PUT(&connection->notices, CLOSED, closed, .handle = watch->handle,
                     .reason = reason);
            publish_mark(connection);
            end_watch(connection, watch);
        }
    }
    if (map_get(&player->shown, key)) {
        free(map_remove(&player->shown, key));
        owner_save_shown(core, player, key);
    }
}

void watchers_dismiss(const Owner *owner, Reason reason) {
    while (owner->watchers.count) {
        const Connection *watcher = owner->watchers.at[0];
        watching_hide(watcher->core, watcher->player, cached_key(&owner->cached), reason);
    }
}

void watches_attach(Connection *connection) {
    Owner *player = connection->player;
    if (connection->stage != STAGE_JOINED || !player ||
        map_count(&player->shown) == connection->watches.count || connection->is_waiting) {
        return;
    }
    MAP_EACH (entry, player->shown) {
        Owner *owner = NULL;
        Reason reason = owner_get_by_key(connection, map_key(entry), &owner);
        if (reason == STILL_WAITING) {
            break;
        }
        // One that cannot be read must not keep the watcher from playing.
        if (reason || !can_be_shown(owner->inventory) ||
            owner->generation != *(const int64_t *)map_value(entry)) {
            watching_hide(connection->core, player, cached_key(&owner->cached), REASON_OK);
        } else if (!watch_of(connection, owner)) {
            start_watch(connection, owner);
        }
    }
    publish_to_others(connection->core);
}

void watches_detach(Connection *connection) {
    while (connection->watches.count) {
        end_watch(connection, connection->watches.at);
    }
}

bool watches_refresh(Connection *connection) {
    bool is_any_due = false;
    LIST_EACH (i, connection->watches) {
        Watch *watch = &connection->watches.at[i];
        if (watch->is_stale || watch->glimpse == NULL) {
            // A change that the watcher cannot see must not even show as a message.
            Inventory *glimpse = snapshot_glimpse(watch->owner->inventory);
            watch->is_due |= !watch->glimpse || !snapshots_are_equal(glimpse, watch->glimpse);
            watch->is_stale = false;
            inventory_destroy(watch->glimpse);
            watch->glimpse = glimpse;
        }
        is_any_due |= watch->is_due;
    }
    return is_any_due;
}

void watches_forget_glimpses(Connection *connection) {
    LIST_EACH (i, connection->watches) {
        inventory_destroy(connection->watches.at[i].glimpse);
        connection->watches.at[i].glimpse = NULL;
    }
}
