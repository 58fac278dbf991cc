// One roll of a table, as a list of new units. It knows nothing of owners or requests.
#ifndef COFFER_ROLLING_H
#define COFFER_ROLLING_H

#include "loot/draws.h"
#include "slots/traits.h"

// All zeros is empty.
typedef struct {
    // From an item and its tags to a Stack, which may be above its cap. They are in the order in
    // which they first dropped.
    Map lots;
    int64_t steps; // that the rolls have taken
} Drops;

// Adds to `drops`.
void roll_table(const LootTable *table, Draws *draws, Drops *drops);
// Leaves it empty.
void drops_free(Drops *drops);

#endif
