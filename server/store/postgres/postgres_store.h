// The store that several nodes share. A commit is one statement, which first checks the node's
// fence. A node never connects again under the same fence, so an unknown outcome is settled by the
// next open.
#ifndef COFFER_POSTGRES_STORE_H
#define COFFER_POSTGRES_STORE_H

#include "store/store.h"

typedef struct {
    const char *url;
    const char *world;
    const char *node; // names this one across its restarts
    Editor upgrade;   // for an earlier format; it runs within JOB_OPEN
} PostgresSettings;

// It connects at its first job, which must be JOB_OPEN.
// Borrows the settings' texts. NULL for a URL that cannot be read.
Store *postgres_store_create(PostgresSettings settings, Problem *problem);

#endif
