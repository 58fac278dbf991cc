// A node's loads and scans. However many loads there are, they take two statements: one for the
// holds and one for the cells. Reading leaves no outcome unknown that matters, so a reader may
// reconnect.
#ifndef COFFER_READS_H
#define COFFER_READS_H

#include "postgres/statements.h"
#include "store/store.h"

enum { PATIENCE_MS = 5000 }; // of a node, for each reply

typedef struct {
    int64_t world;
    int64_t fence;
} Lease;

// The first two parameters of most of Coffer's functions.
Parameters lease_parameters(Lease lease);

// Runs loads, or one scan.
void reads_run(Postgres *db, Lease lease, StoreJob *const *jobs, size_t count);
// Borrows both. It connects at its first job, by when the lease must have been taken.
Store *reads_open(const char *url, const Lease *lease);

#endif
