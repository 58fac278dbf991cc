// The order in which units are spent: plain stacks first, then ordinary ones, then the rest; each
// time storage, then equipment, the cursor and take-only containers; and then by slot. A bag with
// contents is never spent.
#ifndef COFFER_SPENDING_H
#define COFFER_SPENDING_H

#include "rules/placing.h"

typedef struct {
    Walk slots;
    const Item *only; // NULL for all items
    int worth;
    Purpose purpose;
    Walk walk; // its `ref` and `stack` are those of the stack that has been reached
} Spending;

// Goes through the stacks of a walk in that order. Units may be taken from each on the way.
Spending spending_over(Walk slots, const Item *only);
bool spending_next(Spending *spending);

// These destroy units in that order, and return how many were missing.
int64_t slots_withdraw(Txn *txn, Walk slots, Amount amount);
int64_t inventory_withdraw(Txn *txn, const Inventory *inventory, Amount amount, Purpose purposes);

#endif
