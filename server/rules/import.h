// Reads a whole inventory from JSON: an export, or a plain save. Any fault refuses all of it.
#ifndef COFFER_IMPORT_H
#define COFFER_IMPORT_H

#include "rules/import_text.h"
#include "rules/placing.h"

// Makes `*next`, an inventory like `present`, and fills it in the transaction. On a refusal it is
// NULL, the transaction is as it was, and the problem names the entry and the cause. On success
// the problem is empty, or names the members of a plain save that were passed over. A `top` of NULL
// is refused with the problem that import_parse has left.
Reason inventory_import(Txn *txn, const Catalog *catalog, const Inventory *present,
                        const cJSON *top, Inventory **next, Problem *problem);
// Whether a document that was imported chose the layout.
bool import_names_layout(const cJSON *top);

#endif
