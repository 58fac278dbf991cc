// Crafting: inputs leave storage, then outputs enter it, so a slot that is freed counts as room. A
// refusal says what was lacking, and the caller drops the transaction.
#ifndef COFFER_CRAFT_H
#define COFFER_CRAFT_H

#include "rules/placing.h"

// Crafts `*times` or, with `up_to`, as many of those as it can, and sets `*times`. Looks at no
// flags.
Reason craft_recipe(Txn *txn, const Inventory *inventory, const Recipe *recipe, int64_t *times,
                    bool up_to);
// How often the storage holds the inputs; 0 without the flags and tools. Room is not looked at.
int64_t craft_times_possible(const Inventory *inventory, const Map *flags, const Recipe *recipe);

#endif
