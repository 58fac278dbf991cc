#ifndef COFFER_SIM_RUN_H
#define COFFER_SIM_RUN_H

#include "coverage.h"

// Plays a storm of requests and faults, heals, and demands that all agree. It does not return if a
// promise is broken.
void run_seed(uint64_t seed, Coverage *coverage);

#endif
