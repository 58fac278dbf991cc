// A player's operations on slots. The server runs them to decide; the client, to predict.
#ifndef COFFER_PLAY_H
#define COFFER_PLAY_H

#include "placing.h"

typedef struct {
    int64_t handle;
    Inventory *inventory;
} OpenChest;

// All that a player can touch. Chests stand in the order of their handles.
typedef struct {
    Inventory *own;
    OpenChest chests[OPEN_CHESTS_MAX];
    size_t chest_count;
} Reach;

// NULL for a chest that is not open.
Inventory *reach_inventory(const Reach *reach, int64_t handle);
Reason reach_spot(const Reach *reach, const Txn *txn, Place place, Spot *spot);
// Any chest that is not open is reported before any slot that does not exist.
Reason reach_spots(const Reach *reach, const Txn *txn, const Place *places, size_t count,
                   Spot *spots);

typedef struct {
    Txn *txn;
    const Catalog *catalog;
    const Reach *reach;
    int64_t crafted; // set by a craft: how many times
} Play;

// Runs the operation, which wire_get has checked. A refusal leaves the transaction as it was.
// An operation that is not about slots is REASON_UNKNOWN_REQUEST.
Reason play(Play *game, const Section *operation);

// What `play` chooses from.
Reason play_click(Play *game, const WireClick *click);
Reason play_shift(Play *game, const WireShift *shift);
Reason play_gather(Play *game, const WireGather *gather);
Reason play_drag(Play *game, const WireDrag *drag);
Reason play_move(Play *game, const WireMove *move);
Reason play_discard(Play *game, const WireDiscard *discard);
Reason play_take_all(Play *game, const WireTakeAll *take_all);
Reason play_sort(Play *game, const WireSort *sort);
Reason play_craft(Play *game, const WireCraft *craft);

#endif
