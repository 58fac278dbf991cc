// Watches the engine let owners catch up and move its clock, for which it may send nothing.
#ifndef COFFER_SIM_CATCH_UPS_H
#define COFFER_SIM_CATCH_UPS_H

#include "common/feature.h"
#include "timed.h"

// The engine must have this among its features.
extern const Feature CATCH_UPS_ONLOOKER;

typedef struct {
    void *context;
    // `held` is how many of the engine's outputs have yet to leave.
    void (*caught_up)(void *context, CatchUp catch_up, int64_t held);
    // A request to advance the clock by that much has succeeded.
    void (*advanced)(void *context, int64_t seconds);
} TimeListener;

void catch_ups_watch(Engine *engine, TimeListener listener);

#endif
