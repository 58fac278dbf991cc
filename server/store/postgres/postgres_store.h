// The store that several nodes share. A commit is one statement, which first checks the node's
// fence. A node never connects again under the same fence, so an unknown outcome is settled by the
// next open.
#ifndef COFFER_POSTGRES_STORE_H
#define COFFER_POSTGRES_STORE_H

#include "store.h"

typedef struct {
    const char *url;
    const char *world;
    const char *node; // names this one across its restarts
} PostgresSettings;

// It connects at its first job, which must be JOB_OPEN. If that fails, `total` says what to do.
enum { OPEN_FAILED_FOR_NOW = 0, OPEN_STANDS_BY = -1, OPEN_REFUSED = -2 };

// Borrows the settings' texts. NULL for a URL that cannot be read.
Store *postgres_store_create(PostgresSettings settings, Problem *problem);
// The present state of all worlds, only to scan. It never changes.
Store *postgres_store_inspect(const char *url, Problem *problem);
// Copies all of `source` into an empty database, as its first world, whole or not at all.
bool postgres_store_fill(PostgresSettings settings, Store *source, Problem *problem);

#endif
