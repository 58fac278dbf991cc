// A player's operations on slots. The server runs them to decide; the client, to predict.
#ifndef COFFER_ACTION_H
#define COFFER_ACTION_H

#include "rules/placing.h"
#include "rules/reach.h"

typedef struct {
    Txn *txn;
    const Catalog *catalog;
    const Reach *reach;
    const Map *flags;        // that the player holds
    const Inventory *ground; // the new pile for a drop; a prediction has none
    int64_t value;           // for the answer
    Stack event;             // what was used or dropped, which the game is to hear of
    SlotRef used;
} PlayerAction;

// Runs the operation, which wire_get has checked. A refusal leaves the transaction as it was.
// An operation that is not about slots is REASON_UNKNOWN_REQUEST.
Reason action_run(PlayerAction *action, const Section *operation);

// What `play` chooses from.
Reason action_click(PlayerAction *action, const WireClick *click);
Reason action_shift(PlayerAction *action, const WireShift *shift);
Reason action_gather(PlayerAction *action, const WireGather *gather);
Reason action_drag(PlayerAction *action, const WireDrag *drag);
Reason action_move(PlayerAction *action, const WireMove *move);
Reason action_discard(PlayerAction *action, const WireDiscard *discard);
Reason action_take_all(PlayerAction *action, const WireTakeAll *take_all);
Reason action_sort(PlayerAction *action, const WireSort *sort);
Reason action_craft(PlayerAction *action, const WireCraft *asked);
Reason action_turn(PlayerAction *action, const WireTurn *turn);
Reason action_drop(PlayerAction *action, const WireDrop *drop);
Reason action_use(PlayerAction *action, const WireUse *use);
Reason action_combine(PlayerAction *action, const WireCombine *combine);
Reason action_belt(PlayerAction *action, const WireBelt *belt);
Reason action_unbelt(PlayerAction *action, const WireUnbelt *unbelt);
Reason action_press(PlayerAction *action, const WirePress *press);
Reason action_select(PlayerAction *action, const WireSelect *select);
Reason action_hotbar_swap(PlayerAction *action, const WireHotbarSwap *asked);
Reason action_deposit(PlayerAction *action, const WireDeposit *asked);
Reason action_buy(PlayerAction *action, const WireBuy *buy);
Reason action_sell(PlayerAction *action, const WireSell *sale);

// Finds a stack that the player carries: out_of_reach, then not_enough.
Reason action_find_carried(const PlayerAction *action, Place place, SlotRef *ref);
Reason action_use_slot(PlayerAction *action, SlotRef ref);
Reason slot_move_units(Txn *txn, SlotRef from, SlotRef to, int64_t portion, bool turn);
// Sends a stack of storage onto the hotbar or off it, if there is one.
void hotbar_shift(Txn *txn, SlotRef from);

#endif
