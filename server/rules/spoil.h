// Spoiling happens in place, one unit for one, whatever the slot's rules say. So it never needs
// room, cannot fail, and gives the same result in one step as in many.
#ifndef COFFER_SPOIL_H
#define COFFER_SPOIL_H

#include "rules/placing.h"

// Spoils all that is due by `until_ms`, and adds the products to `made`. Moves the transaction's
// time up to the last that spoilt.
void inventory_spoil(Txn *txn, const Inventory *inventory, int64_t until_ms, Tally *made);

// See ageing_is_outdated. The second puts each such stack into its slot again.
bool inventory_has_outdated_ages(const Inventory *inventory);
void inventory_update_ages(Txn *txn, const Inventory *inventory);

#endif
