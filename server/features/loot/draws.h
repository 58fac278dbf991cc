// Random numbers that only the holder of the world's seed can foresee. A run of draws has a name,
// and the same name always gives the same run: the blocks HMAC-SHA256(seed, name and block number).
#ifndef COFFER_DRAWS_H
#define COFFER_DRAWS_H

#include "catalog/loot_table.h"
#include "crypto/crypto.h"

typedef struct {
    Mac *seed;
    Slice name; // borrowed
    uint64_t blocks;
    Digest block;
    size_t left; // of the block's bytes
} Draws;

static inline Draws draws_named(Mac *seed, Slice name) {
    return (Draws){seed, name};
}

// Each number of the range is exactly as likely as any other. It has fewer than 2^32 of them.
int64_t draw_from(Draws *draws, Range range);

#endif
