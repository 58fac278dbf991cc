// On a new machine, nothing says how far the counters had come after the backup. So they skip to a
// floor that rises with the date faster than any world can count. A second restore, of whichever
// backup, then lands above all that followed the first.
#include "maintenance/restore.h"

#include "access/rights.h"
#include "clock/clock.h"
#include "maintenance/upgrade.h"
#include "replication/events.h"
#include "sessions/players.h"

#define FLOOR_EPOCH_MS INT64_C(1767225600000) // 2026-01-01
#define BLIND_SKIP (INT64_C(1) << 32)

// A million a second stays below 2^53, which script languages need, for over 250 years.
enum { FLOOR_RISE_PER_MS = 1024 };

// A counter above the floor means that this wall clock, or an earlier restore's, is wrong. A random
// skip then keeps two restores of one backup apart.
static int64_t skip(int64_t counter, int64_t reached, int64_t floor, uint32_t random) {
    int64_t known = MAX_OF(counter, reached);
    return floor > known ? floor : known + BLIND_SKIP + (int64_t)random * 16;
}

void restore_skip_counters(World *world, int64_t number, const Counters *reached, uint32_t random) {
    int64_t floor = (wall_ms() - FLOOR_EPOCH_MS) * FLOOR_RISE_PER_MS;
    Counters start = {0};
    world_start_counters(&start, number);
    Counters *counters = &world->counters;
    Counters known = reached ? *reached : (Counters){0};
    counters->transactions =
        skip(counters->transactions, known.transactions, start.transactions + floor, random);
    counters->serials = skip(counters->serials, known.serials, start.serials + floor, random);
    counters->records = skip(counters->records, known.records, start.records + floor, random);
    counters->numbered_chests =
        skip(counters->numbered_chests, known.numbered_chests, floor, random);
    events_skip_to(world, skip(counters->events, known.events, floor, random));
}

static void note_reached(void *context, const Document *document) {
    Restore *restore = context;
    if (document->is_damaged || !slice_is(document->key, WORLD_KEY)) {
        return;
    }
    World world = {.counters = {0}};
    world_read(&world, document->cells); // of format 1, it gives the counters and then fails
    Counters *reached = NEW(Counters);
    *reached = world.counters;
    free(map_remove(&restore->reached, MAP_KEY(document->world)));
    map_put(&restore->reached, MAP_KEY(document->world), reached);
    world_free(&world);
}

void restore_note_replaced(Restore *restore, Store *replaced) {
    Edit reading = {replaced, restore->reporter, &(Problem){""}};
    edit_scan(&reading, WORLD_KEY, note_reached, restore);
    edit_finish(&reading);
}

typedef struct {
    Edit edit;
    const Restore *restore;
} Restoring;

// A damaged world's counters are skipped by the repair that it needs.
static void move_world_on(void *context, const Document *document) {
    Restoring *restoring = context;
    Edit *edit = &restoring->edit;
    World world = {0};
    if (!document->is_damaged && slice_is(document->key, WORLD_KEY) &&
        world_read(&world, document->cells)) {
        restore_skip_counters(&world, document->world,
                              map_get(&restoring->restore->reached, MAP_KEY(document->world)),
                              restoring->restore->random);
        map_clear(world_list(&world, &GAME_SESSIONS_LIST),
                  free); // and so the rights that end with them
        world_put_whole(edit_patches(edit, document->world), &world);
        edit->number_floor = MAX_OF(edit->number_floor, world.counters.numbered_chests);
        edit->clock_ms = MAX_OF(edit->clock_ms, world.counters.clock_ms);
    }
    world_free(&world);
}

static void erase_session(void *edit, const Document *session) {
    patches_erase(edit_patches(edit, session->world), session->key);
}

static void end_players_session(void *edit, const Document *player) {
    if (!player->is_damaged) {
        player_session_expire_saved(edit_patches(edit, player->world), player->key, player->cells);
    }
}

static bool run_restore(void *context, Store *store, Problem *problem) {
    const Restore *restore = context;
    Restoring restoring = {{store, restore->reporter, problem}, restore};
    Edit *edit = &restoring.edit;
    upgrade_store(edit);
    edit_scan(edit, WORLD_KEY, move_world_on, &restoring);
    edit_scan(edit, SESSION_PREFIX, erase_session, edit);
    edit_scan(edit, PLAYER_PREFIX, end_players_session, edit);
    edit_save(edit);
    return edit_finish(edit);
}

Editor restore_editor(Restore *restore) {
    return (Editor){run_restore, restore};
}

void restore_free(Restore *restore) {
    map_clear(&restore->reached, free);
}
