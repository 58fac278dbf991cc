// The one transaction mechanism. Writes go to a scratch overlay that reads see; the inventories
// change only on commit. Trying something is doing it and rewinding. The cost follows the number of
// writes. Only one transaction at a time may have writes to an inventory. Nothing here can fail.
#ifndef COFFER_TXN_H
#define COFFER_TXN_H

#include "slots/inventory.h"

typedef struct {
    SlotRef ref; // never in a bag: a write there is one to the bag's slot
    Stack stack;
    uint32_t shadowed; // the slot's `staged` before this write
    bool is_automatic; // it is no part of what was asked: see rules/auto_arrange.h
} Write;

// How much a transaction has done, with all that it has rewound.
typedef struct {
    int64_t reads;
    int64_t writes;
} TxnEffort;

// All zeros is an empty transaction.
typedef struct {
    LIST(Write) writes;
    size_t arranged;         // see rules/auto_arrange.h
    int64_t *last_serial;    // without this counter, it gives no serials
    TxnEffort *effort;       // for it to count in; may be NULL
    int64_t now_ms;          // when it happens, on the world clock; in the past while catching up
    bool may_fill_take_only; // so it may fill take-only containers
} Txn;

// Reads through it see what is committed.
extern const Txn CONFIRMED;

// What it returns is borrowed, until a rewind or a commit.
Stack txn_read(const Txn *txn, SlotRef ref);
// The slot as it was at the mark.
Stack txn_read_at(const Txn *txn, size_t mark, SlotRef ref);
// A count of 0 empties the slot. No rule is checked here: see placing.h.
void txn_write(Txn *txn, SlotRef ref, Stack stack);

size_t txn_mark(const Txn *txn);
// Forgets the writes since the mark; 0 forgets all.
void txn_rewind(Txn *txn, size_t mark);

typedef void SlotChanged(void *context, SlotRef ref, Stack before);

// Applies the writes, and calls `changed`, unless it is NULL, for each slot that ends up different.
void txn_commit(Txn *txn, SlotChanged *changed, void *context);
void txn_free(Txn *txn);

#endif
