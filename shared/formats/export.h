// A whole inventory as JSON, by keys.
#ifndef COFFER_EXPORT_H
#define COFFER_EXPORT_H

#include "rules/placing.h"

// One line for each stack.
void inventory_export(Buffer *out, const Inventory *inventory);

#endif
