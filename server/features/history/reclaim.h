// Carries out the moves of an undo, with the stacks that their givers really have.
#ifndef COFFER_RECLAIM_H
#define COFFER_RECLAIM_H

#include "dispatch/handling.h"
#include "history/dues.h"

// After REASON_NOT_ENOUGH, what is left of each move that has a giver is what is missing.
Reason reclaim_dues(Request *request, Dues *dues);

#endif
