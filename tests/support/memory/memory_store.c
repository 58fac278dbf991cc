#include "memory_store.h"

static void apply_patch(MemoryStore *store, Patch patch) {
    Buffer *document = map_get(&store->documents, patch.key);
    if (document == NULL) {
        document = NEW(Buffer);
        map_put(&store->documents, patch.key, document);
    }
    document->size = patch.erases ? 0 : document->size;
    buffer_append(document, patch.cells);
}

static void commit(MemoryStore *store, Slice input) {
    Reader patches = reader_of(input);
    for (Patch patch; patch_next(&patches, &patch);) {
        apply_patch(store, patch);
    }
    REQUIRE(!patches.failed);
}

static void scan(const MemoryStore *store, StoreJob *job) {
    MAP_EACH (entry, store->documents) {
        Buffer cells = {0};
        cells_normalize(&cells, buffer_slice(map_value(entry)));
        if (cells.size) {
            job->visit(job, map_key(entry), buffer_slice(&cells));
        }
        buffer_free(&cells);
    }
}

static void run_job(MemoryStore *store, StoreJob *job) {
    Slice input = buffer_slice(&job->input);
    if (job->kind == JOB_COMMIT) {
        commit(store, input);
    } else if (job->kind == JOB_TASK) {
        job->work(job);
    } else if (job->kind == JOB_SCAN) {
        scan(store, job);
    } else if (map_get(&store->documents, input)) {
        cells_normalize(&job->cells, buffer_slice(map_get(&store->documents, input)));
    }
}

static void flush(Engine *engine) {
    while (engine_flush(engine)) {
    }
}

void memory_store_run(MemoryStore *store, Engine *engine) {
    flush(engine);
    LIST_EACH (i, store->jobs) {
        run_job(store, store->jobs.at[i]);
        engine_job_done(engine, store->jobs.at[i]);
        flush(engine);
    }
    store->jobs.count = 0;
}

void memory_store_drop_jobs(MemoryStore *store) {
    LIST_EACH (i, store->jobs) {
        store_job_destroy(store->jobs.at[i]);
    }
    store->jobs.count = 0;
}

void memory_store_free(MemoryStore *store) {
    memory_store_drop_jobs(store);
    free(store->jobs.at);
    map_clear(&store->documents, buffer_destroy);
}
