// The belt and the hand. They hold nothing: they are marks on carried stacks. So a stack that
// leaves takes its mark along, or loses it.
#ifndef COFFER_BELT_H
#define COFFER_BELT_H

#include "slots/queries.h"

// The slot of the stack with that mark; it has no container if there is none.
SlotRef belt_find(const Txn *txn, const Inventory *inventory, uint32_t mark);
// With a hotbar, that is its selected slot.
SlotRef inventory_hand(const Txn *txn, const Inventory *inventory);
size_t belt_length(const Inventory *inventory);
// 0 if there is no such belt slot, or no inventory.
uint32_t belt_mark(const Inventory *inventory, int64_t slot);

// Fills the slots that have lost their stack since the mark, if `refills`, and then those that a
// belt fills by itself.
void belt_refill(Txn *txn, size_t mark, const Inventory *inventory, bool refills);
// Drops the marks that this belt cannot have, and any that an earlier stack has too.
void belt_tidy(Txn *txn, const Inventory *inventory);

#endif
