// All that a player can touch or see, and how a request's places are found in it. A place outside
// it is refused.
#ifndef COFFER_REACH_H
#define COFFER_REACH_H

#include "rules/fitting.h"
#include "rules/permits.h"

typedef struct {
    int64_t handle;
    Inventory *inventory;
    Permits *permits; // NULL if the player may do anything
} OpenChest;

// The lists stand in the order of their handles.
typedef struct {
    Inventory *own;
    OpenChest chests[OPEN_CHESTS_MAX];
    size_t chest_count;
    OpenChest watched[WATCHED_MAX];
    size_t watched_count;
    OpenChest *followed; // lent, for the state hash
    size_t followed_count;
} Reach;

// NULL for a chest that is not open, such as one that is only watched.
Inventory *reach_inventory(const Reach *reach, int64_t handle);
// NULL too for one's own inventory.
Permits *reach_permits(const Reach *reach, int64_t handle);
// Whether the container, which need not exist, is a locked bank or one that cannot be seen.
bool reach_is_barred(const Reach *reach, int64_t handle, Slice container);
// The slot or cell, whoever may touch it.
Reason inventory_find_slot(const Txn *txn, const Inventory *inventory, Slice container,
                           int64_t slot, SlotRef *ref);
// The cells that a player's request names. Of all their reasons, it gives the first in this order:
// a chest is not open, a container is barred, a slot does not exist.
Reason reach_cells(const Reach *reach, const Txn *txn, const Place *places, size_t count,
                   SlotRef *cells);
// The slot of the stack at that place.
Reason reach_find_slot(const Reach *reach, const Txn *txn, Place place, SlotRef *ref);

#endif
