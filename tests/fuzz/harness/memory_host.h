// A server engine on a store in memory, with a few callers for a network.
#ifndef COFFER_FUZZ_MEMORY_HOST_H
#define COFFER_FUZZ_MEMORY_HOST_H

#include "caller.h"
#include "memory_store.h"

enum { CALLERS = 4 };

typedef struct {
    Engine *engine;
    Stats stats;
    Now now;
    size_t edition; // of the sample catalog, as the next reload will find it
    MemoryStore store;
    Caller callers[CALLERS];
    LinkId last_link;
} Host;

// Returns a host that is serving.
Host *host_create(void);
// Stops it in good order first.
void host_destroy(Host *host);

// Gives the caller a new link, and lets the challenge arrive.
void host_dial(Host *host, Caller *caller);
void host_pass_time(Host *host, int64_t ms);
// Runs the store until nothing is left to do.
void host_run_jobs(Host *host);
// Loses all that is unsaved, and all links.
void host_crash(Host *host);

#endif
