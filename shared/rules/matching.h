// Shares units out among bins, each of which wants so many: a maximum flow, by shortest augmenting
// paths. Units that may lie in the same bins form one lot, and a path is sought among the bins
// alone, so its cost depends on neither the number of lots nor their sizes.
#ifndef COFFER_MATCHING_H
#define COFFER_MATCHING_H

#include "base/alloc.h"
#include "base/map.h"
#include "proto/wire_limits.h"

enum { BINS_MAX = 2 * AMOUNTS_MAX + 1, BINS_IN_A_WORD = 32 };

typedef struct {
    uint32_t words[BINS_MAX / BINS_IN_A_WORD + 1];
} BinSet;

static inline bool bin_set_has(const BinSet *set, size_t bin) {
    return set->words[bin / BINS_IN_A_WORD] >> bin % BINS_IN_A_WORD & 1;
}

typedef struct Lot Lot;

typedef struct {
    size_t bins; // the last is the spare one, which holds the units that no other wants
    int64_t lacking[BINS_MAX];
    BinSet reached; // by the latest search
    int64_t steps;  // taken so far, as a measure of its work
    Map lots;
    LIST(struct Move) moves;
    uint32_t *newest_moves; // for each pair of bins: a position in `moves` plus 1, or 0
    BinSet *neighbours;     // for each bin: those for which that is not 0
} Matching;

// The caller then sets what the bins are `lacking`.
Matching matching_create(size_t bins);
void matching_free(Matching *matching);

// Puts units into the spare bin. `bins` has a byte for each bin that they may lie in, and ends with
// the spare one.
Lot *matching_supply(Matching *matching, Slice bins, int64_t units);
// Fills the bins as far as can be, and returns whether all are full. If not, those that are not
// reached hold every unit that may lie in any of them.
bool matching_fill(Matching *matching);
// Confines up to `most` of a lot's units to its first few bins, for good: as many as lets every bin
// stay full. They leave the lot. Returns how many.
int64_t matching_confine(Matching *matching, Lot *lot, size_t few, int64_t most);

#endif
