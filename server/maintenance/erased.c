#include "maintenance/erased.h"

#include "base/alloc.h"

void erased_add(Erased *erased, const Erasure *erasure) {
    Erasures *erasures = map_get(&erased->by_world, MAP_KEY(erasure->world));
    if (erasures == NULL) {
        erasures = NEW(Erasures);
        map_put(&erased->by_world, MAP_KEY(erasure->world), erasures);
    }
    erasures_add(erasures, erasure);
}

typedef struct {
    StoreJob job;
    Erased *erased;
} NotesScan;

static void add_note(StoreJob *job, Slice key, Slice cells) {
    Erasure erasure;
    if (erasure_read(key, cells, &erasure)) {
        erased_add(((NotesScan *)job)->erased, &erasure);
    }
}

bool erased_read(Erased *erased, Store *store, Problem *problem) {
    NotesScan scan = {{JOB_SCAN, .range.is_everywhere = true, .visit = add_note}, erased};
    buffer_append(&scan.job.range.prefix, slice_of(ERASURE_PREFIX));
    store->run(store, &scan.job);
    store_job_release(&scan.job);
    return !scan.job.failed || fail(problem, "%s", scan.job.problem.text);
}

void erased_free(Erased *erased) {
    map_clear(&erased->by_world, erasures_destroy);
}

const Erasures *erased_in(const Erased *erased, int64_t world) {
    static const Erasures NONE;
    world = MAX_OF(world, 1);
    const Erasures *erasures = map_get(&erased->by_world, MAP_KEY(world));
    return erasures ? erasures : &NONE;
}
