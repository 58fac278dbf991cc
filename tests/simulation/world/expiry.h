// The server chooses when an expired pile goes, and may tell nobody. So the simulator takes that
// first step of a tick by itself, and looks at the core's list of piles before and after it.
#ifndef COFFER_SIM_EXPIRY_H
#define COFFER_SIM_EXPIRY_H

#include "core.h"

// Names each pile that the core destroys, in order. The tick that follows finds nothing left to do.
void expiry_run(Core *core, void (*expired)(void *context, Slice pile), void *context);

#endif
