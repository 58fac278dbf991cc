// A store that never fails, and keeps its documents in a map of Buffers. All zeros is an empty one.
#ifndef COFFER_MEMORY_STORE_H
#define COFFER_MEMORY_STORE_H

#include "dispatch/engine.h"

typedef struct {
    Map documents;
    LIST(StoreJob *) jobs;
} MemoryStore;

void memory_store_free(MemoryStore *store);

// Flushes the engine, and runs its jobs until none is left.
void memory_store_run(MemoryStore *store, Engine *engine);
// Loses the jobs that have not run, as a crash does.
void memory_store_drop_jobs(MemoryStore *store);

#endif
