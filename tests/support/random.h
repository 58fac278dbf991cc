// Seeded numbers for tests.
#ifndef COFFER_TEST_RANDOM_H
#define COFFER_TEST_RANDOM_H

#include <stdint.h>

// From 0 to bound - 1. Any state is a good seed.
static inline uint32_t random_below(uint64_t *state, uint64_t bound) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*state >> 33) % bound);
}

#endif
