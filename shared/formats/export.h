// A whole inventory as JSON, by keys.
#ifndef COFFER_EXPORT_H
#define COFFER_EXPORT_H

#include "rules/placing.h"

enum { EXPORT_WITHOUT_CLOCK = -1 };

// One line for each stack. If any is ageing, the export also has `clock_ms`, the world clock's
// reading, by which any world can tell how fresh they were.
void inventory_export(Buffer *out, const Inventory *inventory, int64_t clock_ms);

#endif
