// Moves a player's stacks into the containers of another layout. Nothing is lost.
#ifndef COFFER_RELAYOUT_H
#define COFFER_RELAYOUT_H

#include "rules/placing.h"

// Fills the empty `next` from what `old` has committed, and counts the stacks that fit nowhere.
// Refuses only if splitting them would go past the limit on a player's stacks or data.
Reason inventory_relayout(Txn *txn, const Inventory *old, const Inventory *next, int64_t *past_end);

#endif
