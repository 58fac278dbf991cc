// What a slot may hold. Every rule of a container is here, and placing.h, the only way into a slot,
// asks here. So no request can break one.
#ifndef COFFER_FITTING_H
#define COFFER_FITTING_H

#include "proto/reasons.h"
#include "slots/queries.h"

// The most such units that the slot may ever hold; 0 if it does not take them.
int64_t slot_cap(const Txn *txn, SlotRef ref, Stack units);
// How many more of them it has room for, as things stand.
int64_t slot_room(const Txn *txn, SlotRef ref, Stack units);
// Why the stack cannot go whole into the empty slot, or REASON_OK.
Reason slot_refusal(const Txn *txn, SlotRef ref, Stack stack);

// Whether the stack would lie on free cells from that corner. True outside grids.
bool grid_has_room(const Txn *txn, SlotRef corner, Stack stack);
// The slot of the stack that covers the cell; else the cell itself.
SlotRef grid_corner_of(const Txn *txn, SlotRef cell);
bool item_can_turn(const Item *item);

#endif
