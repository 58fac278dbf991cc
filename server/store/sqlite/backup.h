// A backup is a SQLite database with every document's image, and an empty journal. One that cannot
// be finished is a problem, and never gets its name.
#ifndef COFFER_BACKUP_H
#define COFFER_BACKUP_H

#include "store/store.h"

// Writes all that a store which does not change has, synced and checked, whole or not at all. A
// damaged document is copied as one.
bool backup_write(Store *source, bool has_worlds, const char *path, Problem *problem);

#endif
