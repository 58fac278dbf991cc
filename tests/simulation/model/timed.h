// The model's state for docs/time.md and docs/spoiling.md.
#ifndef COFFER_SIM_TIMED_H
#define COFFER_SIM_TIMED_H

#include "economy.h"

#define NEVER_MS INT64_MAX

// A stack with an age, and the slot that holds it or the bag around it.
typedef struct {
    const Lot *slot;
    uint64_t digest; // of all that is in that slot
    int item;
    LotAge age;
} AgedStack;

typedef LIST(AgedStack) AgedStacks;

// What time has in store for a party, as of the last transaction that changed it.
typedef struct {
    bool has_plans;
    int64_t due_ms;     // of the first
    int64_t noticed_ms; // when that was worked out; a new catalog can make the past due
    AgedStacks aged;
} Agenda;

// One transaction in which the server has let a party catch up.
typedef struct {
    int cause; // 0 for no such transaction
    int party;
    int64_t from_ms;
    int64_t until_ms;
} CatchUp;

#endif
