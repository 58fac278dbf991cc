// A SQLite store, for the files that make it up: opening.c decides whether a database may be used,
// sqlite_store.c commits, reading.c loads and scans, and wiping.c overwrites what is deleted.
#ifndef COFFER_OPENING_H
#define COFFER_OPENING_H

#include "os/system.h"
#include "sqlite/images.h"
#include "sqlite/sqlite_store.h"
#include "store/backlog.h"

typedef enum { BEGIN, COMMIT, APPEND, TRIM, REPLAY, JOURNAL_QUERIES } JournalQuery;

typedef struct Wiping Wiping;

typedef struct {
    Store store;
    sqlite3 *db;
    char *path; // NULL if it only reads
    // Held through a commit, between which the images and the backlog agree.
    sqlite3_mutex *lock;
    DatabaseFacts facts; // as it was found
    sqlite3_stmt *queries[JOURNAL_QUERIES];
    Images *images;
    File last_commit_file; // NO_FILE if it only reads
    int64_t first_commit;  // in the journal
    int64_t last_commit;
    Backlog backlog;
    bool is_editing; // in one transaction, which is open
    bool is_broken;
    Wiping *wiping; // NULL unless one is under way

    int64_t upkeep_at_ms; // when images were last expired and scrubbed
    int64_t rows_to_scrub;
    // What has met damaged pages is not tried again.
    Map unwritable; // keys
    bool cannot_expire;
} SqliteStore;

SqliteStore *sqlite_store_create(void);
// Call once it has a database, whose tables are of that format.
bool sqlite_store_read_journal(SqliteStore *self, int64_t format, Problem *problem);
// A commit without patches, and a slice of dropping the journal's rows up to that one.
bool sqlite_store_fold_some(SqliteStore *self, StoreJob *job, int64_t up_to);

#endif
