// The embedded store. A commit appends one row to a journal and syncs; documents' images catch up
// a few at a time, within later commits. Changes to an image that is damaged stay in the journal,
// so saving goes on.
#ifndef COFFER_SQLITE_STORE_H
#define COFFER_SQLITE_STORE_H

#include "sqlite/database.h"

#define DATABASE_FILE "coffer.db"
#define LAST_COMMIT_FILE "last-commit"
#define STAGING_FOLDER "restoring" // where a database is made ready to take the present one's place

// For these two, the caller must hold the folder's lock.
// Makes a database if the folder has never had one, and upgrades one of an earlier format. One that
// has lost commits, or is damaged as a whole, is refused and left as it is.
Store *sqlite_store_open(const char *folder, Editor upgrade, Problem *problem);
bool sqlite_store_edit(const char *folder, Editor editor, Problem *problem);

// The present state of a data folder or a backup, only to read. It never changes.
Store *sqlite_store_inspect(const char *path, ReadMode mode, Problem *problem);
// Whether such a store is a backup of a shared one. Only a scan of everything can read that.
bool sqlite_store_has_worlds(const Store *store);

#endif
