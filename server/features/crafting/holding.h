// The units that a player's orders hold: see slots/held.h. An order's stacks lie in the containers
// of its lane, each under a slot number that no other stack of that lane has.
#ifndef COFFER_HOLDING_H
#define COFFER_HOLDING_H

#include "crafting/finishing.h"
#include "slots/held.h"

enum { ORDER_STACKS_MAX = 256 };

// Moves those units, of at most ORDER_STACKS_MAX slots, into a lane that is empty. Returns false if
// the inventory would have too many stacks, or too much data.
bool hold_units(Txn *txn, Inventory *inventory, uint8_t lane, const SlotsUnits *units);
// A bit for each lane that has any.
uint32_t lanes_in_use(const Txn *txn, const Inventory *inventory);
// Whether the lane has the inputs of just that many crafts.
bool lane_holds_inputs(const Txn *txn, const Inventory *inventory, uint8_t lane,
                       const Recipe *recipe, int64_t times);
// For a lane of which that is so: destroys the inputs of one, and leaves those of the others.
bool lane_spend_one(Txn *txn, const Inventory *inventory, uint8_t lane, const Recipe *recipe,
                    int64_t times);
// Moves what has room back into storage, and returns whether that was anything.
bool lane_give_back(Txn *txn, const Inventory *inventory, uint8_t lane);

#endif
