// Reads a whole inventory from JSON: an export, or a plain save. Any fault refuses all of it.
#ifndef COFFER_IMPORT_H
#define COFFER_IMPORT_H

#include "rules/placing.h"

// Makes `*next`, an inventory like `present`, and fills it in the transaction. On a refusal it is
// NULL, the transaction is as it was, and the problem names the entry and the cause. On success
// the problem is empty, or names the members of a plain save that were passed over.
Reason inventory_import(Txn *txn, const Catalog *catalog, const Inventory *present, Slice text,
                        Inventory **next, Problem *problem);
// Whether a text that was imported chose the layout.
bool import_names_layout(Slice text);

#endif
