// A player's operations on slots. The server runs them to decide; the client, to predict.
#ifndef COFFER_PLAY_H
#define COFFER_PLAY_H

#include "placing.h"
#include "reach.h"

typedef struct {
    Txn *txn;
    const Catalog *catalog;
    const Reach *reach;
    const Map *flags;        // that the player holds
    const Inventory *ground; // the new pile for a drop; a prediction has none
    int64_t value;           // for the answer
    Stack event;             // what was used or dropped, which the game is to hear of
    Spot used;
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
Reason play_craft(Play *game, const WireCraft *asked);
Reason play_turn(Play *game, const WireTurn *turn);
Reason play_drop(Play *game, const WireDrop *drop);
Reason play_use(Play *game, const WireUse *use);
Reason play_combine(Play *game, const WireCombine *combine);
Reason play_belt(Play *game, const WireBelt *belt);
Reason play_unbelt(Play *game, const WireUnbelt *unbelt);
Reason play_press(Play *game, const WirePress *press);
Reason play_select(Play *game, const WireSelect *select);
Reason play_hotbar_swap(Play *game, const WireHotbarSwap *asked);
Reason play_deposit(Play *game, const WireDeposit *asked);
Reason play_buy(Play *game, const WireBuy *buy);
Reason play_sell(Play *game, const WireSell *sale);

// Finds a stack that the player carries: out_of_reach, then not_enough.
Reason play_find_carried(const Play *game, Place place, Spot *spot);
Reason play_use_spot(Play *game, Spot spot);
Reason move_units(Txn *txn, Spot from, Spot to, int64_t portion, bool turn);
// Sends a stack of storage onto the hotbar or off it, if there is one.
void hotbar_shift(Txn *txn, Spot from);

#endif
