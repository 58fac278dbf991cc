// What the requests that roll into no owner need of room.c. loot.h has the rest.
#ifndef COFFER_ROOM_H
#define COFFER_ROOM_H

#include "loot/loot.h"

enum { LOOT_REQUEST_STEPS_MAX = 100000 };

// A roll changes no more than all of its owner's stacks, so with these it stays within what a
// request may change.
enum { STACKS_CHANGED_BEFORE_ROLL_MAX = 16384 };

typedef LIST(Stack) FullStacks;

// The lots, cut into stacks that are full but for each lot's last. They are borrowed from `drops`.
void drops_cut_into_stacks(const Drops *drops, FullStacks *stacks);

#endif
