// What becomes of the ages of units that are put into a slot.
#ifndef COFFER_AGEING_H
#define COFFER_AGEING_H

#include "slots/queries.h"

// The stack, with its contents, as it is once it lies in that container. The caller releases it.
Stack ageing_on_arrival(const Txn *txn, const Container *container, Stack stack);
// The age of a stack in that container, once those units have joined it.
Age ageing_on_merge(const Txn *txn, const Container *container, Stack there, Stack units);
// Whether it, or a stack inside it, spoils but has no age or another slowing than its slot has. A
// new catalog leads to that.
bool ageing_is_outdated(const Txn *txn, const Container *container, Stack stack);

#endif
