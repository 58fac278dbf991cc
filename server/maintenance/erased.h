// The pending erasures of a whole store. Until a world has cleaned up, some of what it has under a
// name is an erased party's, and maintenance must count it so.
#ifndef COFFER_ERASED_H
#define COFFER_ERASED_H

#include "erasure/erasures.h"

// All zeros is none.
typedef struct {
    Map by_world; // of Erasures
} Erased;

// Adds the store's notes, and passes over any that is damaged.
bool erased_read(Erased *erased, Store *store, Problem *problem);
void erased_add(Erased *erased, const Erasure *erasure);
void erased_free(Erased *erased);
// World 0 stands for 1, as in a store that has only one.
const Erasures *erased_in(const Erased *erased, int64_t world);

#endif
