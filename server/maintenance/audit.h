// Recounts all saved slots against the ledger. Each unit that does not add up, and each damaged
// document, is a difference.
#ifndef COFFER_AUDIT_H
#define COFFER_AUDIT_H

#include "proto/sections.h"
#include "store/store.h"

// Units that the slots have and the ledger does not explain; negative if the slots have too few.
typedef struct {
    OwnerName owner; // without a name, it is about the item's whole supply
    int64_t world;   // a chest's number, as the store gives it
    Slice item;
    int64_t surplus;
} Difference;

typedef struct {
    // Either may be NULL. The first is called now and then, and the second after all is read.
    void (*progress)(void *context, int64_t documents);
    void (*found)(void *context, const Difference *difference);
    void *context;

    int64_t owners;
    int64_t records;
    int64_t differences;
    Buffer report; // a line for each of the first 1,000
} Audit;

// The store must not change meanwhile. Returns false if it cannot be read.
bool audit_run(Store *store, Audit *audit, Problem *problem);

#endif
