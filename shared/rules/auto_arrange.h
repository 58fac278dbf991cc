// What a layout does by itself at the end of a request: sorted containers sort, and the belt fills.
// It cannot fail, and only rearranges.
#ifndef COFFER_AUTO_ARRANGE_H
#define COFFER_AUTO_ARRANGE_H

#include "slots/txn.h"

// Looks at what has changed since the last call.
void auto_arrange(Txn *txn, bool refills_belt);

// sort.c
void container_sort(Txn *txn, Container *container);

#endif
