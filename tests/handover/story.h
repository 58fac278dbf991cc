// One seed's run: play among faults, then calm, then the reckoning.
#ifndef COFFER_HANDOVER_STORY_H
#define COFFER_HANDOVER_STORY_H

#include "run.h"

// Returns the run's fingerprint, unless it breaks a promise.
uint64_t story_run(uint64_t seed, Canary canary, bool is_traced);

#endif
