// Looks at an inventory slot by slot, without the sums and checks that the rules use.
#ifndef COFFER_CENSUS_H
#define COFFER_CENSUS_H

#include "random_catalog.h"
#include "slots/inventory.h"

typedef struct {
    int64_t units[RANDOM_ITEMS];
    int64_t wear[RANDOM_ITEMS]; // the tag, summed over units
    int64_t in_bags;
    int64_t past_end;
    int64_t turned;
    uint32_t marks;
    Map serials;
} Census;

// Fails the test if any rule of a container is broken, or a serial or a mark is shared.
Census census_take(const Inventory *inventory);
// Frees both.
void assert_nothing_lost(Census before, Census after);

#endif
