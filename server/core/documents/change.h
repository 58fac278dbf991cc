// Ends the core's open transaction: what it changed is saved in one commit, and is due to be sent.
#ifndef COFFER_CHANGE_H
#define COFFER_CHANGE_H

#include "ledger.h"
#include "owner.h"

// Call before a player who does not exist is born, or is taken to be absent. It gets the record of
// their name, as cache_get would. If that lists them, their document is lost, and they must not
// start again with nothing.
Reason change_prepare_birth(Connection *asker, Owner *player);
// Gives a player who has never existed an inventory and, in the transaction, the starting items.
void change_ensure_born(Core *core, Owner *player);
// The same in a layout that is not the default one.
void change_give_birth(Core *core, Owner *player, const Layout *layout);
// Gives an owner that does not exist the inventory, if the transaction is committed.
void change_create(Core *core, Owner *owner, Inventory *inventory);
// The owner ceases to exist, with all that it holds, if the transaction is committed.
// The record of a player's name must be at hand.
void change_doom(Core *core, Owner *owner);

// After these two the transaction must be committed.
// Swaps the owner's inventory for one that the transaction has filled.
void change_replace(Core *core, Owner *owner, Inventory *next, bool keeps_layout);
// Counts the owner as changed even if no slot of it is.
void change_include(Core *core, Owner *owner);

// The ledger records what moved. A pile or a letter that is left empty ceases to exist.
void change_commit(Core *core, Deed deed);
void change_abort(Core *core);

// Outside a transaction: ends all that looks at the player or chest, and forgets it.
void owner_destroy(Core *core, Owner *owner);

#endif
