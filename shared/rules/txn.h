// The one transaction mechanism. Writes go to a scratch overlay that reads see; the inventories
// change only on commit. Trying something is doing it and rewinding. The cost follows the number of
// writes. Only one transaction at a time may have writes to an inventory.
#ifndef COFFER_TXN_H
#define COFFER_TXN_H

#include "inventory.h"

typedef struct {
    Spot spot;
    Stack stack;
    uint32_t shadowed; // the slot's `staged` before this write
} Write;

// All zeros is an empty transaction.
typedef struct {
    LIST(Write) writes;
} Txn;

Stack txn_read(const Txn *txn, Spot spot);
// A count of 0 empties the slot. No rule is checked here: see placing.h.
void txn_write(Txn *txn, Spot spot, Stack stack);

size_t txn_mark(const Txn *txn);
// Forgets the writes since the mark; 0 forgets all.
void txn_rewind(Txn *txn, size_t mark);

// Applies the writes, and calls `changed` for each slot that ends up different.
void txn_commit(Txn *txn, void (*changed)(void *context, Spot spot), void *context);
void txn_free(Txn *txn);

// As inventory_count, with the writes counted in.
int64_t txn_count(const Txn *txn, const Inventory *inventory, const Item *item);

#endif
