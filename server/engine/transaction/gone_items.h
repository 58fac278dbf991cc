// Warns of items that somebody holds and a catalog lacks. It goes by the totals of what was made
// and destroyed, so it reads no inventory.
#ifndef COFFER_GONE_ITEMS_H
#define COFFER_GONE_ITEMS_H

#include "documents/world.h"

// The catalog must have recalled what those worlds remember. Unless they `are_all` the worlds of
// their store, another may have destroyed the units since.
void gone_items_warn(const World *worlds, size_t count, bool are_all, const Catalog *catalog,
                     Faults *faults);

#endif
