// The one source of chance. C leaves the order of a call's arguments open, so draw at most one
// number in an expression, or a seed means different runs to different compilers.
#ifndef COFFER_SIM_RANDOM_H
#define COFFER_SIM_RANDOM_H

#include "base/alloc.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

int random_below(Random *random, int64_t bound);
int64_t random_between(Random *random, int64_t least, int64_t most);
// Never, for odds of 0.
bool one_in(Random *random, int64_t odds);
void random_fill(Random *random, uint8_t *bytes, size_t size);

#define RANDOM_OF(random, array) ((array)[random_below((random), COUNT_OF(array))])

#endif
