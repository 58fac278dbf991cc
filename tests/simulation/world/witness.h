// Finds out what would have happened, without it happening.
#ifndef COFFER_SIM_WITNESS_H
#define COFFER_SIM_WITNESS_H

#include "bytes.h"

// Runs `act` in a copy of this process, and waits for it. All that it does is lost with the copy,
// but for the bytes that it appends to `testimony`, which are returned.
Buffer witness_consult(void (*act)(void *context, Buffer *testimony), void *context);

#endif
