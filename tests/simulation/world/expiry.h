// The server chooses when an expired pile goes, and may tell nobody. So the simulator hears of the
// piles through a feature of its own.
#ifndef COFFER_SIM_EXPIRY_H
#define COFFER_SIM_EXPIRY_H

#include "dispatch/engine.h"

// Coffer's features, that one, and the simulator's other onlookers.
Features expiry_features(void);

// `held` is how many of the engine's outputs have yet to leave.
typedef void PileExpired(void *context, Slice pile, int64_t held);

void expiry_watch(Engine *engine, PileExpired *tell, void *context);

#endif
