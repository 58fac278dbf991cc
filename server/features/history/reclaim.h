// Carries out the moves of an undo, with the stacks that their givers really have.
#ifndef COFFER_RECLAIM_H
#define COFFER_RECLAIM_H

#include "dispatch/handling.h"
#include "transaction/lines.h"

// The moves are as lines_pair orders them, and each has a giver. Their counts end up as what is
// missing, which is REASON_NOT_ENOUGH.
Reason reclaim_moves(Request *request, Moves *moves);

#endif
