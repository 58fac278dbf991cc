// The part of an inventory that one of the game's requests names. One that is not there is
// REASON_NO_SUCH_SLOT or REASON_NO_SUCH_STACK. All of an owner is what they carry: that leaves out
// a bank, and what is inside a closed bag.
#ifndef COFFER_SCOPE_H
#define COFFER_SCOPE_H

#include "rules/placing.h"

typedef struct {
    const Inventory *inventory;
    Extent extent;
    SlotRef ref; // the container, and the slot of one stack
} Scope;

Reason scope_find(const Txn *txn, const Inventory *inventory, const Target *target, Scope *scope);
Scope scope_of_all(const Inventory *inventory);
bool scope_has(const Scope *scope, SlotRef ref);
Walk scope_walk(const Txn *txn, const Scope *scope);

// Empty for one stack. It can be used again for as long as the scope only fills.
Intake scope_intake(const Scope *scope);
// These two are intake_insert and inventory_withdraw, within the scope.
SlotRef scope_insert(Txn *txn, const Scope *scope, Intake *intake, Stack *units);
int64_t scope_withdraw(Txn *txn, const Scope *scope, Amount amount);

#endif
