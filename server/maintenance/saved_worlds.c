#include "maintenance/saved_worlds.h"

typedef struct {
    StoreJob job;
    SavedWorlds *worlds;
} Reading;

static void read_world(StoreJob *job, Slice key, Slice cells) {
    if (cells.size && slice_is(key, WORLD_KEY)) {
        World world = {0};
        world_read_lists(&world, cells);
        LIST_ADD(*((Reading *)job)->worlds, world);
    }
}

bool saved_worlds_read(Store *store, SavedWorlds *worlds, bool *has_damage, Problem *problem) {
    Reading reading = {{JOB_SCAN, .range.is_everywhere = true, .visit = read_world}, worlds};
    buffer_append(&reading.job.range.prefix, slice_of(WORLD_KEY));
    store->run(store, &reading.job);
    bool is_read = !reading.job.failed || fail(problem, "%s", reading.job.problem.text);
    *has_damage = cells_find(buffer_slice(&reading.job.damage), WORLD_KEY).size != 0;
    store_job_release(&reading.job);
    return is_read;
}

void saved_worlds_free(SavedWorlds *worlds) {
    LIST_EACH (i, *worlds) {
        world_free(&worlds->at[i]);
    }
    free(worlds->at);
}
