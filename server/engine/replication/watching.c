// The cell "w/KEY" of a player says that they are shown the owner with that key. It has the number
// u16 of the world in which that holds, and then the owner's generation u64, unless that is 0.
#include "replication/watching.h"

#include "documents/world.h"
#include "formats/snapshot.h"
#include "proto/codec.h"
#include "sessions/players.h"

#include <string.h>

#define SHOWN_PREFIX "w/"

static void release_shown(void *shown) {
    map_clear(shown, free);
}

// A map from each owner's key to its generation.
static const AttachmentType SHOWN = {sizeof(Map), release_shown};
// The same for what they are shown in other worlds.
static const AttachmentType SHOWN_ELSEWHERE = {sizeof(Map), release_shown};

static const Map *shown_to(const Owner *player) {
    static const Map NOTHING;
    const Map *shown = attachment_find(&player->attachments, &SHOWN);
    return shown ? shown : &NOTHING;
}

static void save_shown(Engine *engine, Owner *player, Slice key) {
    Map *elsewhere = attachment_find(&player->attachments, &SHOWN_ELSEWHERE);
    if (elsewhere) {
        free(map_remove(elsewhere, key)); // since it has the same cell
    }
    const int64_t *generation = map_get(shown_to(player), key);
    Buffer value = {0};
    if (generation) {
        buffer_put(&value, (uint64_t)engine->settings.world_number, 2);
    }
    if (generation && *generation) {
        buffer_put(&value, (uint64_t)*generation, 8);
    }
    owner_save_cell(engine, player, SHOWN_PREFIX, (Cell){key, buffer_slice(&value)});
    buffer_free(&value);
}

static void save_all_shown(Engine *engine, Owner *player) {
    MAP_EACH (entry, *shown_to(player)) {
        save_shown(engine, player, map_key(entry));
    }
}

static bool read_shown(Engine *engine, Owner *player, Cell cell) {
    if (!owner_of_key(cell.name, &(OwnerName){0})) {
        return false;
    }
    Reader value = reader_of(cell.value);
    bool is_here = (int64_t)reader_int(&value, 2) == engine->settings.world_number;
    Map *shown = attachment_get(&player->attachments, is_here ? &SHOWN : &SHOWN_ELSEWHERE);
    *map_counter(shown, cell.name) = (uint64_t)cell_number(value.rest);
    return watching_count(player) <= WATCHED_MAX;
}

static void start_afresh(Engine *engine, Owner *player) {
    (void)engine;
    release_shown(attachment_get(&player->attachments, &SHOWN));
}

const OwnerCells SHOWN_CELLS[] = {{SHOWN_PREFIX, read_shown, save_all_shown, start_afresh}, {0}};

static void start_watch(Connection *connection, Owner *owner) {
    Engine *engine = connection->engine;
    Replica *replica = replica_of(connection);
    Audience *audience = audience_of(owner);
    REQUIRE(replica->watches.count < WATCHED_MAX);
    LIST_ADD(replica->watches,
             (Watch){++engine->world->counters.transactions, owner, .is_due = true});
    world_save_counters(engine); // before the handle is seen
    LIST_ADD(audience->watchers, connection);
    cache_pin(engine, &owner->cached);
    replica_mark(connection);
}

static void end_watch(Connection *connection, Watch *watch) {
    Replica *replica = replica_of(connection);
    Audience *audience = audience_of(watch->owner);
    LIST_REMOVE_VALUE(audience->watchers, connection);
    cache_unpin(connection->engine, &watch->owner->cached);
    inventory_destroy(watch->visible);
    const Watch *last = &replica->watches.at[--replica->watches.count];
    memmove(watch, watch + 1, (size_t)(last - watch) * sizeof *watch);
}

static bool can_be_shown(const Inventory *inventory) {
    return inventory &&
           (inventory->kind == OWNER_PLAYER || inventory_capacity(inventory) <= WATCHED_SLOTS_MAX);
}

size_t watching_count(const Owner *player) {
    return map_count(shown_to(player));
}

bool watching_has_room(const Owner *player, const Owner *shown) {
    return map_get(shown_to(player), cached_key(&shown->cached)) ||
           (can_be_shown(shown->inventory) && watching_count(player) < WATCHED_MAX);
}

void watching_show(Engine *engine, Owner *player, Owner *shown) {
    REQUIRE(watching_has_room(player, shown));
    Slice key = cached_key(&shown->cached);
    const int64_t *generation = map_get(shown_to(player), key);
    if (generation && *generation == shown->generation) {
        return;
    }
    *map_counter(attachment_get(&player->attachments, &SHOWN), key) = (uint64_t)shown->generation;
    save_shown(engine, player, key);
    Connection *connection = player_connection(player);
    if (connection && connection->stage == STAGE_JOINED) {
        start_watch(connection, shown);
    }
}

static void close_watch(Connection *connection, Slice key, Reason reason) {
    Replica *replica = replica_of(connection);
    LIST_EACH (i, replica->watches) {
        Watch *watch = &replica->watches.at[i];
        if (slice_equal(cached_key(&watch->owner->cached), key)) {
            replica_notify(connection, SECTION_OF(CLOSED, closed, watch->handle, .reason = reason));
            end_watch(connection, watch);
            return;
        }
    }
}

void watching_hide(Engine *engine, Owner *player, Slice key, Reason reason) {
    if (player_connection(player)) {
        close_watch(player_connection(player), key, reason);
    }
    if (map_get(shown_to(player), key)) {
        free(map_remove(attachment_get(&player->attachments, &SHOWN), key));
        save_shown(engine, player, key);
    }
}

bool watching_has_saved(Slice cells, ShownTest *test, const void *context) {
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        OwnerName shown;
        Reader value = reader_of(cell.value);
        reader_bytes(&value, 2); // the world
        if (slice_strip(&cell.name, SHOWN_PREFIX) && owner_of_key(cell.name, &shown) &&
            test(context, shown, cell_number(value.rest))) {
            return true;
        }
    }
    return false;
}

void watching_hide_each(Engine *engine, Owner *player, ShownTest *test, const void *context) {
    const Map *const lists[] = {shown_to(player),
                                attachment_get(&player->attachments, &SHOWN_ELSEWHERE)};
    Buffer key = {0}; // a copy, since the entry goes
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        MAP_EACH (entry, *lists[i]) {
            OwnerName shown;
            if (owner_of_key(map_key(entry), &shown) &&
                test(context, shown, *(const int64_t *)map_value(entry))) {
                key.size = 0;
                buffer_append(&key, map_key(entry));
                watching_hide(engine, player, buffer_slice(&key), REASON_NO_SUCH_PLAYER);
                save_shown(engine, player, buffer_slice(&key)); // for one that is elsewhere
            }
        }
    }
    buffer_free(&key);
}

void watchers_dismiss(const Owner *owner, Reason reason) {
    const Audience *audience = audience_find(owner);
    while (audience->watchers.count) {
        const Connection *watcher = audience->watchers.at[0];
        watching_hide(watcher->engine, watcher->actor.player, cached_key(&owner->cached), reason);
    }
}

bool watches_attach(Connection *connection) {
    Actor *actor = &connection->actor;
    if (connection->stage != STAGE_JOINED || actor->player == NULL || actor->waiter.ticket ||
        watching_count(actor->player) == replica_of(connection)->watches.count) {
        return false;
    }
    MAP_EACH (entry, *shown_to(actor->player)) {
        OwnerName name;
        bool is_owner = owner_of_key(map_key(entry), &name);
        REQUIRE(is_owner);
        Owner *owner = NULL;
        Reason reason = owner_get(connection->engine, &actor->waiter, name, &owner);
        if (reason == STILL_WAITING) {
            break;
        }
        if (reason || !can_be_shown(owner->inventory) ||
            owner->generation != *(const int64_t *)map_value(entry)) {
            watching_hide(connection->engine, actor->player, cached_key(&owner->cached), REASON_OK);
        } else if (!replica_find_watch(connection, owner)) {
            start_watch(connection, owner);
        }
    }
    return true;
}

void watches_detach(Connection *connection) {
    Replica *replica = replica_of(connection);
    while (replica->watches.count) {
        end_watch(connection, replica->watches.at);
    }
}

// Finding the hand may take a look at every stack.
static void count_refresh(Work *work, const Inventory *whole, const Inventory *visible) {
    enum { STEPS_OF_AN_EMPTY_ONE = 16 };
    work->slots.reads += inventory_stacks(&CONFIRMED, whole);
    work_count_steps(work, STEPS_OF_AN_EMPTY_ONE + inventory_stacks(&CONFIRMED, visible));
}

bool watches_refresh(Connection *connection) {
    Replica *replica = replica_of(connection);
    bool is_any_due = false;
    LIST_EACH (i, replica->watches) {
        Watch *watch = &replica->watches.at[i];
        if (watch->is_stale || watch->visible == NULL) {
            // A change that the watcher cannot see must not even show as a message.
            Inventory *visible = snapshot_visible_part(watch->owner->inventory);
            watch->is_due |= !watch->visible || !snapshots_are_equal(visible, watch->visible);
            count_refresh(&connection->engine->work, watch->owner->inventory, visible);
            watch->is_stale = false;
            inventory_destroy(watch->visible);
            watch->visible = visible;
        }
        is_any_due |= watch->is_due;
    }
    return is_any_due;
}

void watches_forget_visible(Connection *connection) {
    Replica *replica = replica_of(connection);
    LIST_EACH (i, replica->watches) {
        inventory_destroy(replica->watches.at[i].visible);
        replica->watches.at[i].visible = NULL;
    }
}
