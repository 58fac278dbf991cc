// Fills the needs of a recipe that names kinds, where one item may fit several needs and each unit
// fills only one. See "Ingredients by kind" in docs/rules.md. These are the steps of craft.h.
#ifndef COFFER_NEEDS_H
#define COFFER_NEEDS_H

#include "rules/spending.h"

bool needs_have_tools(const Txn *txn, const Inventory *inventory, const Recipe *recipe);
int64_t needs_times_supplied(const Txn *txn, const Inventory *inventory, const Recipe *recipe);
// Takes nothing if it returns false.
bool needs_take_inputs(Txn *txn, const Inventory *inventory, const Recipe *recipe, int64_t times);

#endif
