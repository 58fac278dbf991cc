#include "sqlite_store.h"

#include "backlog.h"
#include "database.h"
#include "file.h"
#include "text.h"
#include "witness.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum { EXPIRY_INTERVAL_MS = 1000 };

typedef enum {
    BEGIN,
    COMMIT,
    APPEND,
    TRIM,
    REPLAY,
    READ,
    READ_FROM,
    WRITE,
    DELETE,
    EXPIRE,
    QUERIES
} Query;

static const char *const SQL[QUERIES] = {
    [BEGIN] = "BEGIN IMMEDIATE",
    [COMMIT] = "COMMIT",
    [APPEND] = "INSERT INTO journal VALUES (?1, ?2, ?3)",
    [TRIM] = "DELETE FROM journal WHERE id < ?1",
    [REPLAY] = "SELECT id, patches FROM journal ORDER BY id",
    [READ] = "SELECT key, cells, checksum FROM document WHERE key = ?1",
    [READ_FROM] = "SELECT key, cells, checksum FROM document WHERE key >= max(?1, ?2) ORDER BY key",
    [WRITE] =
        ("INSERT INTO document VALUES (?1, ?2, ?3, nullif(?4, 0)) ON CONFLICT (key) DO UPDATE "
         "SET cells = ?2, checksum = ?3, expires_at = nullif(?4, 0)"),
    [DELETE] = "DELETE FROM document WHERE key = ?1",
    [EXPIRE] = ("DELETE FROM document WHERE key IN "
                "(SELECT key FROM document WHERE expires_at < ?1 LIMIT 256)"),
};

typedef struct {
    Store store;
    sqlite3 *db;
    sqlite3_stmt *queries[QUERIES];
    int witness;
    int64_t first_commit; // in the journal
    int64_t last_commit;
    int64_t expired_at_ms;
    Backlog backlog;
    bool is_broken;
} SqliteStore;

static void bind(sqlite3_stmt *query, int index, Slice bytes) {
    sqlite3_bind_blob64(query, index, bytes.size ? bytes.data : (const uint8_t *)"", bytes.size,
                        SQLITE_STATIC);
}

// Ends a query whose last step gave `code`.
static bool finish(const SqliteStore *self, Query query, int code, Problem *problem) {
    bool is_done = code == SQLITE_DONE || code == SQLITE_ROW || database_fail(self->db, problem);
    sqlite3_reset(self->queries[query]);
    return is_done;
}

static bool execute(const SqliteStore *self, Query query, Problem *problem) {
    return finish(self, query, sqlite3_step(self->queries[query]), problem);
}

static bool fail_as_damaged(Slice key, Problem *problem) {
    Buffer name = {0};
    text_escape(&name, key);
    fail(problem, "the document %s fails its checksum", buffer_text(&name));
    buffer_free(&name);
    return false;
}

static bool is_row_sound(sqlite3_stmt *row, Problem *problem) {
    return database_checksum(database_column(row, 0), database_column(row, 1)) ==
               sqlite3_column_int64(row, 2) ||
           fail_as_damaged(database_column(row, 0), problem);
}

static bool load(const SqliteStore *self, Slice key, Buffer *cells, Problem *problem) {
    sqlite3_stmt *row = self->queries[READ];
    bind(row, 1, key);
    int code = sqlite3_step(row);
    bool is_sound =
        code != SQLITE_ROW || backlog_replaces(&self->backlog, key) || is_row_sound(row, problem);
    backlog_overlay(&self->backlog, key, code == SQLITE_ROW ? database_column(row, 1) : (Slice){0},
                    cells);
    return finish(self, READ, code, problem) && is_sound;
}

static bool write_image(const SqliteStore *self, Slice key, Slice cells, Problem *problem) {
    Query query = cells.size ? WRITE : DELETE;
    bind(self->queries[query], 1, key);
    if (cells.size) {
        bind(self->queries[query], 2, cells);
        sqlite3_bind_int64(self->queries[query], 3, database_checksum(key, cells));
        sqlite3_bind_int64(self->queries[query], 4, cells_expiry(cells));
    }
    return execute(self, query, problem);
}

// Brings up to `budget` images up to date, as the backlog has them due.
static bool fold(SqliteStore *self, size_t budget, Problem *problem) {
    Buffer cells = {0};
    bool is_done = true;
    for (Slice key; is_done && budget-- && (key = backlog_due(&self->backlog)).size;) {
        cells.size = 0;
        is_done = load(self, key, &cells, problem) &&
                  write_image(self, key, buffer_slice(&cells), problem);
        backlog_forget(&self->backlog, key);
    }
    buffer_free(&cells);
    return is_done;
}

// Drops up to `budget` rows that are no longer needed. The last stays, to carry the count of
// commits.
static bool trim(SqliteStore *self, size_t budget, Problem *problem) {
    const Unfolded *oldest = map_value(self->backlog.documents.entries);
    int64_t spare = (oldest ? oldest->first_commit : self->last_commit) - self->first_commit;
    if (spare <= 0) {
        return true;
    }
    self->first_commit += (int64_t)MIN_OF((size_t)spare, budget);
    sqlite3_bind_int64(self->queries[TRIM], 1, self->first_commit);
    return execute(self, TRIM, problem);
}

static bool drop_expired(SqliteStore *self, int64_t unix_ms, Problem *problem) {
    if (llabs(unix_ms - self->expired_at_ms) < EXPIRY_INTERVAL_MS) {
        return true;
    }
    self->expired_at_ms = unix_ms;
    sqlite3_bind_int64(self->queries[EXPIRE], 1, unix_ms);
    return execute(self, EXPIRE, problem);
}

static bool append(SqliteStore *self, Slice patches, Problem *problem) {
    sqlite3_stmt *row = self->queries[APPEND];
    sqlite3_bind_int64(row, 1, ++self->last_commit);
    bind(row, 2, patches);
    sqlite3_bind_int64(row, 3, database_journal_checksum(self->last_commit, patches));
    return execute(self, APPEND, problem);
}

// With no patches, it folds the whole journal.
static bool commit(SqliteStore *self, Slice patches, int64_t unix_ms, Problem *problem) {
    // Twice as much as a commit can add keeps the journal bounded without a long pause.
    size_t budget = 2 * backlog_add(&self->backlog, self->last_commit + 1, patches);
    self->backlog.is_draining = budget == 0;
    budget = budget ? budget : SIZE_MAX;
    self->is_broken = !(execute(self, BEGIN, problem) && append(self, patches, problem) &&
                        fold(self, budget, problem) && trim(self, budget, problem) &&
                        drop_expired(self, unix_ms, problem) && execute(self, COMMIT, problem));
    if (!self->is_broken) {
        witness_write(self->witness, self->last_commit);
    }
    return !self->is_broken;
}

// Leaves the key at which the limit was reached, if it was, in `last`.
static bool scan_images(const SqliteStore *self, StoreJob *job, Buffer *last) {
    sqlite3_stmt *row = self->queries[READ_FROM];
    bind(row, 1, buffer_slice(&job->range.prefix));
    bind(row, 2, buffer_slice(&job->range.first));
    bool is_sound = true;
    size_t visited = 0;
    int code = 0;
    while (last->size == 0 && (code = sqlite3_step(row)) == SQLITE_ROW &&
           key_range_has(&job->range, database_column(row, 0)) &&
           (is_sound = is_row_sound(row, &job->problem))) {
        Slice key = database_column(row, 0);
        if (!map_get(&self->backlog.documents, key)) {
            job->visit(job, key, database_column(row, 1));
            buffer_append(last, ++visited == job->range.limit ? key : (Slice){0});
        }
    }
    return finish(self, READ_FROM, code, &job->problem) && is_sound;
}

static bool scan(const SqliteStore *self, StoreJob *job) {
    Buffer last = {0};
    Buffer cells = {0};
    bool is_sound = scan_images(self, job, &last);
    MAP_EACH (entry, self->backlog.documents) {
        Slice key = map_key(entry);
        cells.size = 0;
        if (is_sound && key_range_has(&job->range, key) &&
            (last.size == 0 || slice_compare(key, buffer_slice(&last)) < 0) &&
            (is_sound = load(self, key, &cells, &job->problem)) && cells.size) {
            job->visit(job, key, buffer_slice(&cells));
        }
    }
    buffer_free(&cells);
    buffer_free(&last);
    return is_sound;
}

static void run(Store *store, StoreJob *job) {
    SqliteStore *self = (SqliteStore *)store;
    if (self->is_broken) {
        job->failed = !fail(&job->problem, "an earlier commit failed");
    } else if (job->kind == JOB_COMMIT) {
        job->failed = !commit(self, buffer_slice(&job->input), job->unix_ms, &job->problem);
    } else if (job->kind == JOB_LOAD) {
        job->failed = !load(self, buffer_slice(&job->input), &job->cells, &job->problem);
    } else {
        job->failed = !scan(self, job);
    }
}

static void close_store(Store *store) {
    SqliteStore *self = (SqliteStore *)store;
    Problem ignored; // the journal still holds whatever this fails to fold
    if (!self->is_broken && self->witness >= 0) {
        commit(self, (Slice){0}, self->expired_at_ms, &ignored);
    }
    for (size_t i = 0; i < QUERIES; i++) {
        sqlite3_finalize(self->queries[i]);
    }
    sqlite3_close(self->db);
    if (self->witness >= 0) {
        close(self->witness);
    }
    backlog_free(&self->backlog);
    free(self);
}

static bool read_journal(SqliteStore *self, Problem *problem) {
    int code = SQLITE_OK;
    for (size_t i = 0; i < QUERIES && !code; i++) {
        code = sqlite3_prepare_v2(self->db, SQL[i], -1, &self->queries[i], NULL);
    }
    if (code) {
        return database_fail(self->db, problem);
    }
    sqlite3_stmt *row = self->queries[REPLAY];
    while ((code = sqlite3_step(row)) == SQLITE_ROW) {
        self->last_commit = sqlite3_column_int64(row, 0);
        self->first_commit = self->first_commit ? self->first_commit : self->last_commit;
        backlog_add(&self->backlog, self->last_commit, database_column(row, 1));
    }
    self->backlog.owed = 0; // much of that has been written already
    return finish(self, REPLAY, code, problem);
}

static bool connect_to(SqliteStore *self, const char *path, Problem *problem) {
    int code = sqlite3_open_v2(path, &self->db, SQLITE_OPEN_READWRITE, NULL);
    sqlite3_busy_timeout(self->db, BUSY_MS);
    static const char SETTINGS[] =
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA journal_size_limit=67108864;"
        // A commit waits for its checkpoint, so those are kept short.
        "PRAGMA wal_autocheckpoint=256;"
        // Debian's default would write the whole journal a second time, as zeros.
        "PRAGMA secure_delete=FAST;"
        // What a crash or a failed sync left in the log may not be on disk yet. This writes it
        // again and syncs it, before anyone is told of it.
        "PRAGMA wal_checkpoint(PASSIVE)";
    code = code ? code : sqlite3_exec(self->db, SETTINGS, NULL, NULL, NULL);
    return code ? database_fail(self->db, problem) : read_journal(self, problem);
}

static bool check_or_create(const char *path, const char *witness, Problem *problem) {
    char *log = alloc_printf("%s-wal", path);
    bool is_orphaned = file_exists(log) && !file_exists(path);
    free(log);
    if (is_orphaned) {
        return fail(problem, "%s is missing, though its -wal file is there", path);
    }
    int64_t found = 0;
    int64_t reached = witness_read(witness);
    if (file_exists(path) && !database_check(path, false, &found, problem)) {
        return false;
    }
    if (found < reached) {
        return fail(
            problem,
            "%s has only %" PRId64 " of the %" PRId64 " commits that it once had: it or "
            "its -wal file is missing, cut short or damaged. Restore a backup, or remove %s "
            "to go on with what is left",
            path, found, reached, witness);
    }
    return file_exists(path) || database_create(path, problem);
}

Store *sqlite_store_open(const char *folder, Problem *problem) {
    char *path = alloc_printf("%s/" DATABASE_FILE, folder);
    char *witness = alloc_printf("%s/" WITNESS_FILE, folder);
    SqliteStore *self = NEW(SqliteStore);
    *self = (SqliteStore){.store = {run, close_store}, .witness = -1};
    self->is_broken = !check_or_create(path, witness, problem) ||
                      (self->witness = witness_open(witness, problem)) < 0 ||
                      !(connect_to(self, path, problem) ||
                        fail(problem, "cannot open %s: %s", path, problem->text));
    free(path);
    free(witness);
    if (self->is_broken) {
        close_store(&self->store);
        return NULL;
    }
    return &self->store;
}

Store *sqlite_store_inspect(const char *path, Problem *problem) {
    struct stat status;
    bool is_file = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    char *file = is_file ? alloc_text(path) : alloc_printf("%s/" DATABASE_FILE, path);
    SqliteStore *self = NEW(SqliteStore);
    *self = (SqliteStore){.store = {run, close_store}, .witness = -1};
    bool is_open = (file_exists(file) || fail(problem, "there is no database at %s", path)) &&
                   database_check(file, false, &self->last_commit, problem) &&
                   database_open_to_read(file, &self->db, problem) &&
                   (sqlite3_exec(self->db, "BEGIN", NULL, NULL, NULL) == SQLITE_OK ||
                    database_fail(self->db, problem)) &&
                   read_journal(self, problem);
    free(file);
    if (!is_open) {
        close_store(&self->store);
    }
    return is_open ? &self->store : NULL;
}
