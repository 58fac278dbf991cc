// Empties part of an inventory, but for what a filter says stays. The stacks are first all lifted,
// and then put down elsewhere or, by doing nothing with them, destroyed.
#ifndef COFFER_HAUL_H
#define COFFER_HAUL_H

#include "scope.h"

typedef LIST(Stack) HeldStacks; // each holds a reference

// All zeros but for the first two is an empty one.
typedef struct {
    Txn *txn;
    const Keep *keep;
    const Inventory *source;
    HeldStacks leaving;
    HeldStacks staying; // taken out of bags that leave
    int64_t units;      // that leave, without contents
} Haul;

// REASON_UNKNOWN_ITEM if it names what is neither an item nor a kind.
Reason keep_check(const Catalog *catalog, const Keep *keep);

// Lifts up to `most` of each stack, unless it lies within `to`, which may be NULL.
void haul_lift(Haul *haul, const Scope *from, const Scope *to, int64_t most);
Reason haul_put_down(Haul *haul, const Scope *to);
// Unless `reason` is a refusal, which it passes on, it gives the source back what stays. Frees it.
Reason haul_finish(Haul *haul, Reason reason);

#endif
