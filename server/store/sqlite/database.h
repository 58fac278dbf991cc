// The SQLite file itself: its format, making it, and checking it before it is used. A file of a
// newer format is refused untouched.
#ifndef COFFER_DATABASE_H
#define COFFER_DATABASE_H

#include "store/store.h"

#include <sqlite3.h>

enum {
    BUSY_MS = 5000,
    FULLY_CHECKED_BYTES_MAX = 32 * 1024 * 1024, // so that start-up does not grow with the world
};

// Format 2 adds this to format 1's tables. See images.h.
#define CREATE_TWIN_INDEX "CREATE UNIQUE INDEX IF NOT EXISTS document_twin ON document(key);"

typedef struct {
    int64_t format;
    bool has_worlds; // it is a backup of a shared store
    int64_t last_commit;
    int64_t bytes;
} DatabaseFacts;

// Opens a connection that writes to no other folder. The flags are sqlite3_open_v2's. Either way,
// the caller closes `db`.
bool database_open(const char *name, int flags, sqlite3 **db, Problem *problem);

// Makes the tables in a new file, without a journal of SQLite's, and leaves that transaction open.
// Either way, the caller closes `db`.
bool database_begin_new(const char *path, DatabaseFacts facts, sqlite3 **db, Problem *problem);
// A crash leaves a whole, empty database or none.
bool database_create(const char *path, Problem *problem);

typedef enum {
    // A server may start, run or stop meanwhile. This may leave empty -wal and -shm files.
    READ_BESIDE_SERVER,
    // The caller has the folder's lock. Nothing is written.
    READ_ALONE,
} ReadMode;

// Begins a transaction that sees one moment's state. It refuses a file that is not ours, is of a
// newer format, is cut short, or has a damaged journal. Either way, the caller closes `db`.
bool database_begin_reading(const char *path, ReadMode mode, sqlite3 **db, DatabaseFacts *facts,
                            Problem *problem);
// SQLite's own check of every page.
bool database_check_pages(sqlite3 *db, const char *path, Problem *problem);

// What the `checksum` columns hold. Neither is negative.
int64_t database_checksum(Slice key, Slice value);
int64_t database_journal_checksum(int64_t id, Slice patches);

bool database_run(sqlite3 *db, const char *sql, Problem *problem);
bool database_prepare(sqlite3 *db, const char *const *sql, size_t count, sqlite3_stmt **statements,
                      Problem *problem);
// The bytes must last until the statement is reset.
void database_bind(sqlite3_stmt *statement, int index, Slice bytes);
Slice database_column(sqlite3_stmt *statement, int column);
// Resets a statement whose last step gave `code`.
bool database_finish(sqlite3_stmt *statement, int code, Problem *problem);
// Returns false, with SQLite's own words.
bool database_fail(sqlite3 *db, Problem *problem);

#endif
