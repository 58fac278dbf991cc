// Rolling loot, for the features that do so: see docs/loot.md. A roll is checked by its table's
// worst case, and after that nothing may refuse the request, or the refusal would tell what was
// rolled and let it be tried again. So roll last, and do not rewind what has been rolled.
#ifndef COFFER_LOOT_H
#define COFFER_LOOT_H

#include "catalog/loot_table.h"
#include "dispatch/request.h"
#include "loot/rolling.h"

typedef struct {
    const LootTable *table;
    int64_t times;
    Owner *owner;         // that gets it; NULL for a letter
    const Item *item;     // that was used, or NULL
    const Recipe *recipe; // that was crafted, or NULL. Its loot goes where its outputs do.
} LootRoll;

// The roll of a recipe or an item that has `loot`.
LootRoll loot_of_recipe(const Engine *engine, Owner *owner, const Recipe *recipe, int64_t times);
LootRoll loot_of_item(const Engine *engine, Owner *owner, const Item *item);

// Whether loot_check would pass, for a request that has done nothing else. Only a change of the
// owner's slots or of the catalog can change that.
bool loot_may_roll(const Txn *txn, const LootRoll *roll);
// The most times, up to the roll's own, for which that is so; at least 1, so that a try says why.
int64_t loot_most_times(const Txn *txn, const LootRoll *roll);
Reason loot_check(Request *request, const LootRoll *roll);

// The next three follow a check that has passed, and cannot fail.
//
// Adds to `drops`, and lets the step make just those units. With the server or a player as the
// actor, the owner's Nth roll of a table is always the same, however the rolls are grouped into
// calls and transactions. The count moves on with the commit. A dry run draws nothing.
void loot_draw(Request *request, const LootRoll *roll, Drops *drops);
// Puts them into the owner, and returns how many stacks wait past a container's end.
int64_t loot_place(Request *request, const LootRoll *roll, const Drops *drops);
// Tells the game: in the answer if it has asked itself, and else by one event.
void loot_tell(Request *request, const LootRoll *roll, const Drops *drops);

// The check and those three.
Reason loot_give(Request *request, const LootRoll *roll);

#endif
