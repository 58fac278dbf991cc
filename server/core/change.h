// Ends the core's open transaction: what it changed is saved in one batch, and is due to be sent.
#ifndef COFFER_CHANGE_H
#define COFFER_CHANGE_H

#include "owner.h"

// Gives a player who has never existed an inventory and, in the transaction, the starting items.
void change_ensure_born(Core *core, Owner *player);
// The same in a layout that is not the default one.
void change_give_birth(Core *core, Owner *player, const Layout *layout);
// Swaps the owner's inventory for one that the transaction has filled. It must then be committed.
void change_replace(Core *core, Owner *owner, Inventory *next, bool keeps_layout);
// Counts the owner as changed even if no slot of it is.
void change_include(Core *core, Owner *owner);

// A pile that is left empty ceases to exist.
void change_commit(Core *core);
// Also unmakes a player who was born in the transaction.
void change_abort(Core *core);

#endif
