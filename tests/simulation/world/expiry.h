// The server chooses when an expired pile goes, and may tell nobody. So the simulator takes that
// first step of a tick by itself, and hears of the piles through a feature of its own.
#ifndef COFFER_SIM_EXPIRY_H
#define COFFER_SIM_EXPIRY_H

#include "dispatch/engine.h"

// Coffer's features, that one, and those of cleaning.h and deliveries.h.
Features expiry_features(void);
// Names each pile that the engine destroys, in order. The tick that follows finds nothing left to
// do.
void expiry_run(Engine *engine, void (*expired)(void *context, Slice pile), void *context);

#endif
