// Which units a slot takes at all, however full anything is: filters, equipment, binding and depth.
#ifndef COFFER_ACCEPTING_H
#define COFFER_ACCEPTING_H

#include "slots/queries.h"

// The most such units that the slot may ever hold; 0 if it does not take them.
int64_t slot_cap(const Txn *txn, SlotRef ref, Stack units);

#endif
