// The SQLite file itself: its format, making it, checking it before it is touched, and copying it.
#ifndef COFFER_DATABASE_H
#define COFFER_DATABASE_H

#include "bytes.h"
#include "problem.h"

#include <sqlite3.h>

enum { DATABASE_FORMAT = 1, BUSY_MS = 5000 };

// A crash leaves a whole, empty database or none.
bool database_create(const char *path, Problem *problem);

// Refuses a file that is not ours, is of a newer format, or is damaged, without writing to it.
// Every row is checked if the file is small or `is_thorough`; else each is checked when it is read.
// Gives the number of the last commit.
bool database_check(const char *path, bool is_thorough, int64_t *last_commit, Problem *problem);

// Either way, the caller closes `db`.
bool database_open_to_read(const char *path, sqlite3 **db, Problem *problem);

// Writes a consistent, checked copy, even while a server has the source open.
bool database_copy(const char *source, const char *target, Problem *problem);

// What the `checksum` columns hold.
int64_t database_checksum(Slice key, Slice value);
int64_t database_journal_checksum(int64_t id, Slice patches);

Slice database_column(sqlite3_stmt *statement, int column);
// Returns false, with SQLite's own words.
bool database_fail(sqlite3 *db, Problem *problem);

#endif
