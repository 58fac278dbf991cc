// The embedded store. A commit appends one row to a journal and syncs; documents' images catch up
// a few at a time, within later commits. The caller must hold the folder's lock.
#ifndef COFFER_SQLITE_STORE_H
#define COFFER_SQLITE_STORE_H

#include "store.h"

#define DATABASE_FILE "coffer.db"
#define WITNESS_FILE "last-commit"

// Makes a database if the folder has never had one. A damaged one is refused and left as it is.
Store *sqlite_store_open(const char *folder, Problem *problem);
// The present state of a data folder or a backup, only to read. It needs no lock, and never
// changes.
Store *sqlite_store_inspect(const char *path, Problem *problem);

#endif
