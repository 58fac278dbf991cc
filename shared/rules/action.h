// A player's operations on slots. The server runs them to decide; the client, to predict. A refusal
// leaves the slots as they were.
#ifndef COFFER_ACTION_H
#define COFFER_ACTION_H

#include "rules/placing.h"
#include "rules/predicted.h"
#include "rules/reach.h"

typedef struct {
    Txn *txn;
    const Catalog *catalog;
    const Reach *reach;
    const Map *flags;        // that the player holds
    const Inventory *ground; // the new pile for a drop; a prediction has none
    int64_t value;           // for the answer
    const Amounts *made;     // by each of `value` crafts, or by a combine
    Stack event;             // what was used or dropped, which the game is to hear of
    SlotRef used;
    bool is_arranged_later; // more is to follow, so containers are sorted and belts filled after
                            // that
} PlayerAction;

// Runs the operation, which wire_get has checked. A refusal leaves the transaction as it was.
// An operation that is not about slots is REASON_UNKNOWN_REQUEST.
Reason action_run(PlayerAction *action, const Section *operation);

// The rules that it chooses from: action_click, and so on for each request that is predicted.
#define DECLARE_RULE(CONSTANT, Struct, name)                                                       \
    Reason action_##name(PlayerAction *action, const Struct *asked);
PREDICTED_REQUESTS(DECLARE_RULE)
#undef DECLARE_RULE

// Finds a stack that the player carries: out_of_reach, then not_enough.
Reason action_find_carried(const PlayerAction *action, Place place, SlotRef *ref);
Reason action_use_slot(PlayerAction *action, SlotRef ref);
Reason slot_move_units(Txn *txn, SlotRef from, SlotRef to, int64_t portion, bool turn);
// Sends a stack of storage onto the hotbar or off it, if there is one.
void hotbar_shift(Txn *txn, SlotRef from);

#endif
