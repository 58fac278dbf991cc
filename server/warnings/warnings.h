// What a catalog may legally say, but its author is unlikely to mean. Each check takes a catalog
// without errors, and adds only warnings.
#ifndef COFFER_WARNINGS_H
#define COFFER_WARNINGS_H

#include "catalog/catalog.h"
#include "catalog/faults.h"

// Of each tag in "breaks_at_zero" that nothing in the catalog gives to the item.
void warn_of_absent_tags(const Catalog *catalog, Faults *faults);

// Of purchases, crafts, combines and sales that together leave a player with more of some item and
// less of none. docs/catalog.md says which such loops are found.
void warn_of_loops(const Catalog *catalog, Faults *faults);

#endif
