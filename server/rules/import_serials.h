// An import makes all its stacks anew. Those that the owner already had then get their serials
// back, so the ledger sees no change, and an undo still finds them.
#ifndef COFFER_IMPORT_SERIALS_H
#define COFFER_IMPORT_SERIALS_H

#include "slots/queries.h"

// `next` has been filled in the transaction, to replace what `present` has committed.
void import_keep_serials(Txn *txn, const Inventory *present, const Inventory *next);

#endif
