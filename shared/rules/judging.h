// Holds what a player's request did to each container against their permits. It knows no request,
// so every one obeys. The server decides by it, and the C client predicts by it.
#ifndef COFFER_JUDGING_H
#define COFFER_JUDGING_H

#include "rules/reach.h"

// Judges the writes since the mark, which are one request's: REASON_NOT_ALLOWED for a missing verb,
// and then REASON_OVER_QUOTA. If they pass, what they withdrew is added to the permits' `spent`.
Reason judge_writes(const Txn *txn, size_t mark, const Reach *reach);

#endif
