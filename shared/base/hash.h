// The hash for tables in memory. It is keyed anew in each process, so players cannot choose names
// that collide. For the same reason it must never be saved or sent.
#ifndef COFFER_HASH_H
#define COFFER_HASH_H

#include "base/bytes.h"

uint32_t slice_hash(Slice slice);

#endif
