#include "random.h"

// SplitMix64, for which neighbouring seeds give unrelated numbers.
static uint64_t next(Random *random) {
    uint64_t value = random->state += UINT64_C(0x9e3779b97f4a7c15);
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return value ^ (value >> 31);
}

int random_below(Random *random, int64_t bound) {
    return (int)(((next(random) >> 32) * (uint64_t)bound) >> 32);
}

int64_t random_between(Random *random, int64_t least, int64_t most) {
    return least + random_below(random, most - least + 1);
}

bool one_in(Random *random, int64_t odds) {
    return odds > 0 && random_below(random, odds) == 0;
}

void random_fill(Random *random, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)next(random);
    }
}
