// Empties part of an inventory, but for what a filter says stays. The stacks are first all lifted,
// and then put down elsewhere or, by doing nothing with them, destroyed. If any does not fit, the
// move is refused, and the caller drops the transaction.
#ifndef COFFER_BULK_MOVE_H
#define COFFER_BULK_MOVE_H

#include "rules/scope.h"

typedef LIST(Stack) HeldStacks; // each holds a reference

// All zeros but for the first two is an empty one.
typedef struct {
    Txn *txn;
    const Keep *keep;
    const Inventory *source;
    HeldStacks leaving;
    HeldStacks staying; // taken out of bags that leave
    int64_t units;      // that leave, without contents
} BulkMove;

// REASON_UNKNOWN_ITEM if it names what is neither an item nor a kind.
Reason keep_check(const Catalog *catalog, const Keep *keep);

// Lifts up to `most` of each stack, unless it lies within `to`, which may be NULL.
void bulk_move_lift(BulkMove *move, const Scope *from, const Scope *to, int64_t most);
Reason bulk_move_put_down(BulkMove *move, const Scope *to);
// Unless `reason` is a refusal, which it passes on, it gives the source back what stays. Frees it.
Reason bulk_move_finish(BulkMove *move, Reason reason);

#endif
