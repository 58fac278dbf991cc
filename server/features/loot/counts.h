// How often an owner has rolled each table, which names its next roll. A player's own requests and
// the work of time count apart, so neither moves the other's draws.
#ifndef COFFER_COUNTS_H
#define COFFER_COUNTS_H

#include "catalog/loot_table.h"
#include "dispatch/request.h"

extern const OwnerCells ROLL_COUNT_CELLS[];

// Appends what tells the owner from all others that have had its name, or will.
void counts_put_owner(Buffer *out, const Owner *owner);
// Returns the actor's count so far, and raises it by `times` if the request succeeds.
int64_t counts_take(Request *request, Owner *owner, const LootTable *table, int64_t times);

// For the feature's table.
void counts_mark_new_chests(Engine *engine, const Committed *committed);

#endif
