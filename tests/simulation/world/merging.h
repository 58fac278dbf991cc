// The engine puts answers aside for a client that merges, while other output goes on, so the wire
// no longer gives the order in which requests ran. The simulator reads that from the engine.
#ifndef COFFER_SIM_MERGING_H
#define COFFER_SIM_MERGING_H

#include "base/map.h"
#include "dispatch/engine.h"
#include "proto/sections.h"

typedef struct {
    // `held` counts the outputs that the engine made before it, and has yet to release.
    void (*put_aside)(void *context, LinkId link, const WireAnswer *answer, int64_t held);
    void *context;
    Map noted; // by link; each is to be freed
} Merging;

// Passes on the answers that the engine has put aside since the last look.
void merging_look(Merging *merging, Engine *engine);

#endif
