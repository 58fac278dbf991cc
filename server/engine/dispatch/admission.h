// Whether an actor may ask for a request as it is put: its operations, its options and its why.
// Nothing here looks at the world, so a refusal tells nothing about it.
#ifndef COFFER_ADMISSION_H
#define COFFER_ADMISSION_H

#include "dispatch/request.h"

// For one that is decoded without a fault. It leaves `request->why` as the ledger is to keep it.
Reason admission_check(Request *request);

#endif
