// How fresh a stack is. The passing of time changes nothing here, so it costs no write. All
// rounding is towards older: docs/spoiling.md has the rules.
#ifndef COFFER_AGE_H
#define COFFER_AGE_H

#include "catalog/catalog.h"

// Of units that are in no slot yet, and were new at `time_ms`. It is never saved or sent.
enum { SLOWING_OF_NEW_UNITS = SLOWING_STOPPED - 1 };

// All zeros is no age.
typedef struct {
    int64_t time_ms; // when it spoils, on the world clock; if it is stopped, how long it has left
    int64_t slowing; // from 1 to SLOWING_MAX, or SLOWING_STOPPED
} Age;

// A range of slowings, which is empty if its ends cross.
typedef struct {
    uint16_t least;
    uint16_t most;
} Slowings;

// Whether a stack in a slot could have it. The sums below cannot overflow for those.
bool age_is_valid(Age age);
bool age_is_running(Age age);
bool ages_are_equal(Age a, Age b);

// How long units of that age would last under that slowing. Stopped counts as 1.
int64_t age_left_ms(Age age, int64_t now_ms, int64_t slowing);
// The age of units that last so long under that slowing.
Age age_with_left(int64_t left_ms, int64_t now_ms, int64_t slowing);
// The age of units that are new at that time.
Age age_of_new(const Item *item, int64_t at_ms, int64_t slowing);

#endif
