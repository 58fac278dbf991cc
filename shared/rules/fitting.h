// What a slot may hold. Every rule of a container comes together here, and placing.h, the only way
// into a slot, asks here. So no request can break one.
#ifndef COFFER_FITTING_H
#define COFFER_FITTING_H

#include "proto/reasons.h"
#include "rules/accepting.h"

// The slot's stack as it would be on its way: see Provenance.
Stack slot_peek(const Txn *txn, SlotRef ref);

// Within the limits of a whole inventory.
bool inventory_has_room_for_data(const Txn *txn, const Inventory *inventory, int64_t bytes);
bool inventory_has_room_for_stack(const Txn *txn, const Inventory *inventory, Stack stack);
// How many more such units the slot has room for, as things stand.
int64_t slot_room(const Txn *txn, SlotRef ref, Stack units);
// Why the stack cannot go whole into the empty slot, or REASON_OK.
Reason slot_refusal(const Txn *txn, SlotRef ref, Stack stack);

// Whether a click or move may aim the units at the empty slot. If not it is refused, where with any
// other lack of room it just moves fewer.
bool slot_is_possible_target(const Txn *txn, SlotRef ref, Stack units);
// Whether the stack would lie on free cells from that corner. True outside grids.
bool grid_has_room(const Txn *txn, SlotRef corner, Stack stack);
// The slot of the stack that covers the cell; else the cell itself.
SlotRef grid_corner_of(const Txn *txn, SlotRef cell);
bool item_can_turn(const Item *item);

#endif
