// Crafting: inputs leave storage, then outputs enter it, so a slot that is freed counts as room. A
// refusal says what was lacking, and the caller drops the transaction.
#ifndef COFFER_CRAFT_H
#define COFFER_CRAFT_H

#include "rules/spending.h"

// Crafts `*times` or, with `up_to`, as many of those as it can, and sets `*times`. Looks at no
// flags.
Reason craft_recipe(Txn *txn, const Inventory *inventory, const Recipe *recipe, int64_t *times,
                    bool up_to);
// How often the storage holds the inputs; 0 without the flags and tools. Room is not looked at.
int64_t craft_times_possible(const Inventory *inventory, const Map *flags, const Recipe *recipe);

// The steps of a craft, for a caller that lets time pass between them. One that returns false may
// have written to the transaction. None of the inputs that are taken is needed as a tool.
bool craft_has_tools(const Txn *txn, const Inventory *inventory, const Recipe *recipe);
// The most times, up to COUNT_MAX, for which the inputs can be taken. The tools must be there.
int64_t craft_times_supplied(const Txn *txn, const Inventory *inventory, const Recipe *recipe);
bool craft_take_inputs(Txn *txn, const Inventory *inventory, const Recipe *recipe, int64_t times);
// Where the outputs go.
Intake craft_outlet(const Inventory *inventory);
bool craft_add_outputs(Txn *txn, const Inventory *inventory, const Recipe *recipe, int64_t times);

#endif
