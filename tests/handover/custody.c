#include "custody.h"

#include "base/map.h"
#include "documents/directory.h"
#include "documents/names.h"

typedef struct {
    int world;
    int64_t fence;
    bool has_let_go;
} Keeper;

typedef struct {
    Map keepers; // by shared key: the last to be given it
    int64_t latest_fences[WORLDS];
    Arrival arrivals[WORLDS][PLAYERS];
    int64_t found_ms[WORLDS][PLAYERS][WORLDS];
} Custody;

static Custody custody;

static int player_of(Slice key) {
    return slice_strip(&key, "player/") ? model_player_named(key) : -1;
}

static bool keeps(const Keeper *keeper, const Tenure *tenure) {
    return keeper && keeper->world == tenure->world && keeper->fence == tenure->fence &&
           !keeper->has_let_go;
}

// An entry of the directory goes with the record of its name.
static bool may_write(const Tenure *tenure, Slice key) {
    Buffer held = {0};
    Slice name;
    if (directory_name_of_key(key, &name)) {
        names_key(&held, name);
    } else {
        buffer_append(&held, key);
    }
    bool is_kept = keeps(map_get(&custody.keepers, buffer_slice(&held)), tenure);
    buffer_free(&held);
    return is_kept || !key_is_shared(key);
}

void custody_leased(const Tenure *tenure) {
    custody.latest_fences[tenure->world] = tenure->fence;
}

void custody_loaded(const Tenure *tenure, const StoreJob *job) {
    if (job->held_by.size) {
        return;
    }
    Slice key = buffer_slice(&job->input);
    Keeper *keeper = map_get(&custody.keepers, key);
    int player = player_of(key);
    if (keeper == NULL) {
        keeper = NEW(Keeper);
        map_put(&custody.keepers, key, keeper);
    } else if (player >= 0 && keeper->world != tenure->world) {
        custody.arrivals[tenure->world][player] = (Arrival){run.now_ms, keeper->has_let_go};
        totals.reached[CASE_ASKED_AND_GIVEN] += keeper->has_let_go && job->want == NOTE_ASKED;
    } else if (slice_strip(&key, "name/")) {
        totals.reached[CASE_NAME_HANDED_OVER] += keeper->world != tenure->world;
    }
    *keeper = (Keeper){tenure->world, tenure->fence};
}

void custody_saving(const Tenure *tenure, const StoreJob *job) {
    const char *world = WORLD_NAMES[tenure->world];
    EXPECT(tenure->fence == custody.latest_fences[tenure->world], "fence",
           "a node of %s saves after another has taken the lease", world);
    Reader patches = reader_of(buffer_slice(&job->input));
    for (Patch patch; patch_next(&patches, &patch);) {
        EXPECT(may_write(tenure, patch.key), "hold", "%s writes %.*s, which it does not hold",
               world, SLICE_ARGS(patch.key));
    }
    Reader notes = reader_of(buffer_slice(&job->notes));
    for (Cell note; cell_next(&notes, &note);) {
        Keeper *keeper = map_get(&custody.keepers, note.name);
        if (note.value.data[0] == NOTE_LET_GO && keeps(keeper, tenure)) {
            keeper->has_let_go = true;
        }
    }
}

void custody_heard(int world, const StoreJob *job) {
    int player = player_of(buffer_slice(&job->input));
    int holder = world_named(buffer_slice(&job->held_by));
    if (player >= 0 && holder >= 0) {
        custody.found_ms[world][player][holder] = run.now_ms;
    }
}

Arrival custody_arrival(int world, int player) {
    return custody.arrivals[world][player];
}

bool custody_was_found(int world, int player, int holder, int64_t since_ms) {
    return holder >= 0 && holder != world && custody.found_ms[world][player][holder] >= since_ms;
}

void custody_free(void) {
    map_clear(&custody.keepers, free);
    custody = (Custody){0};
}
