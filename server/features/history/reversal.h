// Works out the moves that reverse some of the ledger's.
//
// Units that stack are known by their details. An item that does not is known by its serial alone,
// since wear changes it without a record; its move then says only what is to change about it.
#ifndef COFFER_REVERSAL_H
#define COFFER_REVERSAL_H

#include "transaction/lines.h"

// `done` has the newest first. A move of the plan that makes units has a serial only if that has
// ceased to exist.
void reversal_plan(const Moves *done, Moves *plan);
// The stack, with all changed about it that differs between `before` and `after`. Release it.
Stack reversal_apply(Stack stack, Stack before, Stack after);

#endif
