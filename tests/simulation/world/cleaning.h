// Watches the engine take erased players' names out of chests, for which it may send nothing.
#ifndef COFFER_SIM_CLEANING_H
#define COFFER_SIM_CLEANING_H

#include "common/feature.h"

// The engine must have this among its features.
extern const Feature CLEANING_ONLOOKER;

// `held` is how many of the engine's outputs have yet to leave.
typedef void ChestCleaned(void *context, Slice chest, int64_t held);

void cleaning_watch(Engine *engine, ChestCleaned *tell, void *context);

#endif
