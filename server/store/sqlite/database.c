#include "sqlite/database.h"

#include "os/file.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

enum {
    APPLICATION_ID = 0x43666672,        // "Cffr"
    WORLDS_APPLICATION_ID = 0x43666677, // "Cffw"
    PAGE_BYTES = 4096,
};

#define SCHEMA                                                                                     \
    "CREATE TABLE journal(id INTEGER PRIMARY KEY, patches BLOB NOT NULL,"                          \
    "  checksum INTEGER NOT NULL);"                                                                \
    "CREATE TABLE document(key BLOB NOT NULL UNIQUE, cells BLOB NOT NULL,"                         \
    "  checksum INTEGER NOT NULL, expires_at INTEGER);"                                            \
    "CREATE INDEX document_expiry ON document(expires_at) WHERE expires_at IS NOT "                \
    "NULL;" CREATE_TWIN_INDEX

int64_t database_checksum(Slice key, Slice value) {
    return (
        int64_t)(XXH3_64bits_withSeed(value.data, value.size, XXH3_64bits(key.data, key.size)) >>
                 1);
}

int64_t database_journal_checksum(int64_t id, Slice patches) {
    return (int64_t)(XXH3_64bits_withSeed(patches.data, patches.size, (uint64_t)id) >> 1);
}

Slice database_column(sqlite3_stmt *statement, int column) {
    const uint8_t *bytes = sqlite3_column_blob(statement, column);
    return (Slice){bytes, (size_t)sqlite3_column_bytes(statement, column)};
}

bool database_fail(sqlite3 *db, Problem *problem) {
    int code = sqlite3_errcode(db);
    int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(db) : 0;
    return fail(problem, "%s%s%s", sqlite3_errmsg(db), cause ? ": " : "",
                cause ? system_error_text(cause).text : "");
}

bool database_run(sqlite3 *db, const char *sql, Problem *problem) {
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK || database_fail(db, problem);
}

bool database_open(const char *name, int flags, sqlite3 **db, Problem *problem) {
    if (sqlite3_open_v2(name, db, flags, NULL) != SQLITE_OK) {
        return database_fail(*db, problem);
    }
    sqlite3_busy_timeout(*db, BUSY_MS);
    // Else a large sort would leave players' names in the system's folder for temporary files.
    return database_run(*db, "PRAGMA temp_store=MEMORY", problem);
}

bool database_prepare(sqlite3 *db, const char *const *sql, size_t count, sqlite3_stmt **statements,
                      Problem *problem) {
    for (size_t i = 0; i < count; i++) {
        if (sqlite3_prepare_v2(db, sql[i], -1, &statements[i], NULL) != SQLITE_OK) {
            return database_fail(db, problem);
        }
    }
    return true;
}

void database_bind(sqlite3_stmt *statement, int index, Slice bytes) {
    sqlite3_bind_blob64(statement, index, bytes.size ? bytes.data : (const uint8_t *)"", bytes.size,
                        SQLITE_STATIC);
}

bool database_finish(sqlite3_stmt *statement, int code, Problem *problem) {
    bool is_done = code == SQLITE_DONE || code == SQLITE_ROW ||
                   database_fail(sqlite3_db_handle(statement), problem);
    sqlite3_reset(statement);
    return is_done;
}

// SQLite would let everyone read it, as far as the umask does. Its log gets the same mode.
static bool make_private_file(const char *path, Problem *problem) {
    system_remove(path);
    File file = system_open(path, OPEN_NEW);
    if (file == NO_FILE) {
        *problem = system_error_text(system_error());
        return false;
    }
    system_close(file);
    return true;
}

bool database_begin_new(const char *path, DatabaseFacts facts, sqlite3 **db, Problem *problem) {
    char *script = alloc_printf(
        "PRAGMA page_size=%d; PRAGMA journal_mode=OFF; BEGIN; " SCHEMA
        "PRAGMA application_id=%d; PRAGMA user_version=%" PRId64 ";",
        PAGE_BYTES, facts.has_worlds ? WORLDS_APPLICATION_ID : APPLICATION_ID, facts.format);
    bool is_begun = make_private_file(path, problem) &&
                    database_open(path, SQLITE_OPEN_READWRITE, db, problem) &&
                    database_run(*db, script, problem);
    free(script);
    return is_begun;
}

bool database_create(const char *path, Problem *problem) {
    char *partial = alloc_printf("%s.partial", path);
    sqlite3 *db = NULL;
    bool is_made = database_begin_new(partial, (DatabaseFacts){STORED_FORMAT}, &db, problem) &&
                   database_run(db, "COMMIT", problem);
    sqlite3_close(db);
    is_made = is_made ? file_publish(partial, path, problem)
                      : fail(problem, "cannot create %s: %s", path, problem->text);
    free(partial);
    return is_made;
}

static int64_t size_of(const char *path, const char *suffix) {
    char *full = alloc_printf("%s%s", path, suffix);
    int64_t size = system_status(full).bytes;
    free(full);
    return size;
}

// SQLite reads an immutable file without locks, and so without making -wal and -shm files. If a
// server then starts, the reader sees pages change under it. So that is only for where none can
// start, or where those files cannot be made.
static bool is_immutable(const char *path, ReadMode mode) {
    char *folder = path_beside(path, ".");
    char *shared_memory = alloc_printf("%s-shm", path);
    bool can_take_locks = system_can_write_in(folder) || file_exists(shared_memory);
    free(shared_memory);
    free(folder);
    return size_of(path, "-wal") == 0 && (mode == READ_ALONE || !can_take_locks);
}

static bool open_to_read(const char *path, ReadMode mode, sqlite3 **db, Problem *problem) {
    Buffer uri = {0};
    buffer_printf(&uri, "file:");
    for (const char *byte = path; *byte; byte++) {
        buffer_printf(&uri, isalnum((uint8_t)*byte) ? "%c" : "%%%02x", (uint8_t)*byte);
    }
    buffer_printf(&uri, "?immutable=%d", is_immutable(path, mode));
    bool is_open =
        database_open(buffer_text(&uri), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, db, problem);
    buffer_free(&uri);
    return is_open;
}

static bool ask(sqlite3 *db, const char *question, int64_t *answer, Problem *problem) {
    sqlite3_stmt *statement = NULL;
    bool is_answered = (sqlite3_prepare_v2(db, question, -1, &statement, NULL) == SQLITE_OK &&
                        sqlite3_step(statement) == SQLITE_ROW) ||
                       database_fail(db, problem);
    *answer = is_answered ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return is_answered;
}

static void sql_journal_checksum(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const uint8_t *bytes = sqlite3_value_blob(values[1]);
    Slice patches = {bytes, (size_t)sqlite3_value_bytes(values[1])};
    sqlite3_result_int64(context,
                         database_journal_checksum(sqlite3_value_int64(values[0]), patches));
}

static bool has_none(sqlite3 *db, const char *count_faults, const char *fault, Problem *problem) {
    int64_t faults = 0;
    return ask(db, count_faults, &faults, problem) && (faults == 0 || fail(problem, "%s", fault));
}

static bool check_journal(sqlite3 *db, Problem *problem) {
    sqlite3_create_function(db, "checksum", 2, SQLITE_UTF8, NULL, sql_journal_checksum, NULL, NULL);
    return has_none(db, "SELECT count(*) FROM journal WHERE checksum IS NOT checksum(id, patches)",
                    "a commit fails its checksum", problem) &&
           has_none(db, "SELECT max(id) - min(id) + 1 - count(*) FROM journal",
                    "a commit is missing", problem);
}

// Adds to the problem what it means for the file.
static bool fail_on(sqlite3 *db, const char *path, Problem *problem) {
    int code = db ? sqlite3_errcode(db) : SQLITE_OK;
    bool is_damage = code == SQLITE_OK || code == SQLITE_CORRUPT || code == SQLITE_NOTADB ||
                     code == SQLITE_ERROR;
    return fail(problem,
                is_damage ? "%s is damaged, and is left as it is: %s" : "cannot read %s: %s", path,
                problem->text);
}

// With a log beside it, the file may end in a page that a crash tore and the log still holds.
static bool check_length(const char *path, int64_t bytes, Problem *problem) {
    bool is_whole = bytes >= PAGE_BYTES && (size_of(path, "-wal") > 0 || bytes % PAGE_BYTES == 0);
    return is_whole || fail(problem, "it is cut short");
}

static bool identify(sqlite3 *db, DatabaseFacts *facts, Problem *problem) {
    int64_t application = 0;
    if (!ask(db, "PRAGMA application_id", &application, problem) ||
        !ask(db, "PRAGMA user_version", &facts->format, problem)) {
        return false;
    }
    facts->has_worlds = application == WORLDS_APPLICATION_ID;
    return ((application == APPLICATION_ID || facts->has_worlds) && facts->format > 0) ||
           fail(problem, "it is not Coffer's");
}

bool database_begin_reading(const char *path, ReadMode mode, sqlite3 **db, DatabaseFacts *facts,
                            Problem *problem) {
    *facts = (DatabaseFacts){.bytes = size_of(path, "")};
    if (!check_length(path, facts->bytes, problem) || !open_to_read(path, mode, db, problem) ||
        !database_run(*db, "BEGIN", problem) || !identify(*db, facts, problem)) {
        return fail_on(*db, path, problem);
    }
    if (facts->format > STORED_FORMAT) {
        return fail(problem,
                    "%s has format %" PRId64 ", from a newer Coffer; this one reads up to %d", path,
                    facts->format, STORED_FORMAT);
    }
    return (check_journal(*db, problem) &&
            ask(*db, "SELECT max(id) FROM journal", &facts->last_commit, problem)) ||
           fail_on(*db, path, problem);
}

// Not as a table-valued function, for which newer versions of SQLite take the 1 for a table's name.
bool database_check_pages(sqlite3 *db, const char *path, Problem *problem) {
    sqlite3_stmt *check = NULL;
    bool is_checked =
        (sqlite3_prepare_v2(db, "PRAGMA integrity_check(1)", -1, &check, NULL) == SQLITE_OK &&
         sqlite3_step(check) == SQLITE_ROW) ||
        database_fail(db, problem);
    bool is_sound = is_checked && (slice_is(database_column(check, 0), "ok") ||
                                   fail(problem, "its pages do not fit together"));
    sqlite3_finalize(check);
    return is_sound || fail_on(db, path, problem);
}
