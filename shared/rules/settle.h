// What a layout does by itself at the end of a request: sorted containers sort, and the belt fills.
#ifndef COFFER_SETTLE_H
#define COFFER_SETTLE_H

#include "txn.h"

// Looks at what has changed since the last call.
void settle(Txn *txn, bool refills_belt);

// sort.c
void sort_container(Txn *txn, Container *container);

#endif
