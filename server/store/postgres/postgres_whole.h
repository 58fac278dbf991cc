// All worlds of a database at once, for an operator's commands and for upgrades.
#ifndef COFFER_POSTGRES_WHOLE_H
#define COFFER_POSTGRES_WHOLE_H

#include "postgres/setup.h"
#include "store/store.h"

// The present state, only to scan. It never changes.
Store *postgres_inspect(const char *url, Problem *problem);

// These are refused while any world is served.
bool postgres_edit(const char *url, Editor editor, Problem *problem);

typedef struct {
    Store *source;
    const char *world; // for the documents of a source that has only one
    // Else the database must be empty. What it held is kept in a table, whose name is then here.
    bool replaces;
    Buffer kept_in;
} Filling;

// Copies all of the source into the database, and then edits that, in one transaction.
bool postgres_fill(const char *url, Filling *filling, Editor editor, Problem *problem);

// On a node's connection: makes the tables if there are none, or upgrades an earlier format.
// However many nodes start together, that happens once.
SetupOutcome postgres_make_current(Postgres *db, Editor upgrade, Problem *problem);

#endif
