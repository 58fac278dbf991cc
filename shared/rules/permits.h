// What a player may do in each container of one chest, once all of their rights are put together.
// The rules that move many stacks ask it, to do as much as they may. Only judging.h enforces it.
#ifndef COFFER_PERMITS_H
#define COFFER_PERMITS_H

#include "slots/txn.h"

typedef struct {
    char container[NAME_BYTES_MAX + 1];
    unsigned verbs;
    int64_t quota;  // 0 for none
    int64_t period; // in seconds
    int64_t left;
    int64_t until_ms; // when all of the quota is left again; 0 if nothing is counted
    bool is_shared;   // withdrawals count against the first permit's quota
    int64_t spent;    // of what is left, by a transaction that is not yet committed
} Permit;

// The first has no container, and is for all that no other names. An empty list permits everything,
// and so does NULL.
typedef LIST(Permit) Permits;

const Permit *permits_find(const Permits *permits, const char *container);
bool permits_allow(const Permits *permits, const Container *container, unsigned verb);
// The one that a withdrawal from the container is charged to; NULL if there is no quota.
Permit *permits_quota_of(const Permits *permits, const Container *container);
void permits_forget_spent(Permits *permits);

// What the stack counts for against a quota: its units, and all that are inside it.
int64_t stack_counted_units(Stack stack);
// How many units of the stack, which lies in that container, may be withdrawn.
int64_t permits_most_to_take(const Permits *permits, const Container *container, Stack stack);
// For a rule that takes from many slots: a copy, and the noting of each withdrawal in it.
Permits permits_copy(const Permits *permits);
void permits_note_taken(Permits *copy, const Container *container, Stack stack, int64_t count);

// A stand-in for the chest, which borrows its containers. It lists those that can be seen, and
// takes new items only where they may be deposited.
Inventory permits_narrow(const Permits *permits, const Inventory *chest);
void narrowed_free(Inventory *narrowed);

#endif
