// What a slot may hold. Every rule of a container is here, and placing.h, the only way into a slot,
// asks here. So no request can break one.
#ifndef COFFER_FITTING_H
#define COFFER_FITTING_H

#include "reasons.h"
#include "survey.h"

// The most such units that the slot may ever hold; 0 if it does not take them.
int64_t slot_cap(const Txn *txn, Spot spot, Stack units);
// How many more of them it has room for, as things stand.
int64_t slot_room(const Txn *txn, Spot spot, Stack units);
// Why the stack cannot go whole into the empty slot, or REASON_OK.
Reason slot_refusal(const Txn *txn, Spot spot, Stack stack);

// Whether the stack would lie on free cells from that corner. True outside grids.
bool lies_free(const Txn *txn, Spot corner, Stack stack);
// The slot of the stack that covers the cell; else the cell itself.
Spot corner_of(const Txn *txn, Spot cell);
bool can_turn(const Item *item);

#endif
