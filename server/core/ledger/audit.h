// Recounts all saved slots against the ledger.
#ifndef COFFER_AUDIT_H
#define COFFER_AUDIT_H

#include "store.h"

typedef struct {
    // Called now and then, unless it is NULL.
    void (*progress)(int64_t documents);

    int64_t owners;
    int64_t records;
    int64_t differences;
    Buffer report; // a line for each of the first 1,000
} Audit;

// The store must not change meanwhile. Returns false if it cannot be read.
bool audit_run(Store *store, Audit *audit, Problem *problem);

#endif
