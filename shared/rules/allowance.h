// How many units the limits on weight, and the caps on items and kinds, allow into a container. The
// cursor has none of its own, but is no way around the others: it takes from outside only what they
// would, and they keep room for what it holds.
#ifndef COFFER_ALLOWANCE_H
#define COFFER_ALLOWANCE_H

#include "slots/queries.h"

// From 0 to COUNT_MAX. It does not look at slots.
int64_t container_allowance(const Txn *txn, const Container *container, Stack units);
// Whether the container's caps leave no room for a bag, together with what is in it.
bool container_caps_refuse_bag(const Txn *txn, const Container *container, Stack bag);

// Whether units of that item count towards it.
bool cap_covers(const Cap *cap, const Item *item);

#endif
