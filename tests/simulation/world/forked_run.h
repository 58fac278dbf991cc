// Finds out what would have happened, without it happening.
#ifndef COFFER_SIM_FORKED_RUN_H
#define COFFER_SIM_FORKED_RUN_H

#include "base/bytes.h"

// Runs `act` in a copy of this process, and waits for it. All that it does is lost with the copy,
// but for the bytes that it appends to `report`, which are returned.
Buffer forked_run(void (*act)(void *context, Buffer *report), void *context);

#endif
