// The requests that are a shared rule, which a client runs too.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_PREDICTED_H
#define COFFER_PREDICTED_H

#define PREDICTED_REQUESTS(X) \
    X(CLICK, WireClick, click) \
    X(SHIFT, WireShift, shift) \
    X(GATHER, WireGather, gather) \
    X(DRAG, WireDrag, drag) \
    X(MOVE, WireMove, move) \
    X(SORT, WireSort, sort) \
    X(TAKE_ALL, WireTakeAll, take_all) \
    X(DISCARD, WireDiscard, discard) \
    X(CRAFT, WireCraft, craft) \
    X(TURN, WireTurn, turn) \
    X(USE, WireUse, use) \
    X(COMBINE, WireCombine, combine) \
    X(BELT, WireBelt, belt) \
    X(UNBELT, WireUnbelt, unbelt) \
    X(PRESS, WirePress, press) \
    X(DROP, WireDrop, drop) \
    X(SELECT, WireSelect, select) \
    X(HOTBAR_SWAP, WireHotbarSwap, hotbar_swap) \
    X(DEPOSIT, WireDeposit, deposit) \
    X(BUY, WireBuy, buy) \
    X(SELL, WireSell, sell)

#endif
