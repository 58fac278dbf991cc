#include "database.h"

#include "file.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    APPLICATION_ID = 0x43666672, // "Cffr"
    PAGE_BYTES = 4096,
    FULLY_CHECKED_BYTES_MAX = 32 * 1024 * 1024, // so that start-up does not grow with the world
};

#define SCHEMA                                                                                     \
    "CREATE TABLE journal(id INTEGER PRIMARY KEY, patches BLOB NOT NULL,"                          \
    "  checksum INTEGER NOT NULL);"                                                                \
    "CREATE TABLE document(key BLOB NOT NULL UNIQUE, cells BLOB NOT NULL,"                         \
    "  checksum INTEGER NOT NULL, expires_at INTEGER);"                                            \
    "CREATE INDEX document_expiry ON document(expires_at) WHERE expires_at IS NOT NULL;"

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
                cause ? strerror(cause) : "");
}

bool database_create(const char *path, Problem *problem) {
    char *partial = alloc_printf("%s.partial", path);
    char *script = sqlite3_mprintf("PRAGMA page_size=%d; PRAGMA journal_mode=OFF; BEGIN; " SCHEMA
                                   "PRAGMA application_id=%d; PRAGMA user_version=%d; COMMIT;",
                                   PAGE_BYTES, APPLICATION_ID, DATABASE_FORMAT);
    unlink(partial);
    sqlite3 *db = NULL;
    bool is_made = (sqlite3_open(partial, &db) == SQLITE_OK &&
                    sqlite3_exec(db, script, NULL, NULL, NULL) == SQLITE_OK) ||
                   database_fail(db, problem);
    sqlite3_close(db);
    is_made = is_made ? file_publish(partial, path, problem)
                      : fail(problem, "cannot create %s: %s", path, problem->text);
    sqlite3_free(script);
    free(partial);
    return is_made;
}

static int64_t size_of(const char *path, const char *suffix) {
    char *full = alloc_printf("%s%s", path, suffix);
    struct stat status;
    int64_t size = stat(full, &status) == 0 ? status.st_size : 0;
    free(full);
    return size;
}

// An immutable file is read without leaving -wal and -shm files beside it.
static bool open_to_read(const char *path, bool is_immutable, sqlite3 **db, Problem *problem) {
    Buffer uri = {0};
    buffer_printf(&uri, "file:");
    for (const char *byte = path; *byte; byte++) {
        buffer_printf(&uri, isalnum((uint8_t)*byte) ? "%c" : "%%%02x", (uint8_t)*byte);
    }
    buffer_printf(&uri, "?immutable=%d", is_immutable);
    int code = sqlite3_open_v2(buffer_text(&uri), db, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    buffer_free(&uri);
    sqlite3_busy_timeout(*db, BUSY_MS);
    return code == SQLITE_OK || database_fail(*db, problem);
}

bool database_open_to_read(const char *path, sqlite3 **db, Problem *problem) {
    return open_to_read(path, size_of(path, "-wal") == 0, db, problem);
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

static void sql_checksum(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const uint8_t *bytes = sqlite3_value_blob(values[1]);
    Slice value = {bytes, (size_t)sqlite3_value_bytes(values[1])};
    if (sqlite3_value_type(values[0]) == SQLITE_INTEGER) {
        sqlite3_result_int64(context,
                             database_journal_checksum(sqlite3_value_int64(values[0]), value));
    } else {
        const uint8_t *key = sqlite3_value_blob(values[0]);
        sqlite3_result_int64(
            context,
            database_checksum((Slice){key, (size_t)sqlite3_value_bytes(values[0])}, value));
    }
}

static bool check_rows(sqlite3 *db, bool is_thorough, Problem *problem) {
    static const struct {
        bool is_costly;
        const char *count_faults;
        const char *fault;
    } CHECKS[] = {
        {true, "SELECT count(*) FROM pragma_integrity_check(1) WHERE integrity_check != 'ok'",
         "its pages do not fit together"},
        {true, "SELECT count(*) FROM document WHERE checksum IS NOT checksum(key, cells)",
         "a document fails its checksum"},
        {false, "SELECT count(*) FROM journal WHERE checksum IS NOT checksum(id, patches)",
         "a commit fails its checksum"},
        {false, "SELECT max(id) - min(id) + 1 - count(*) FROM journal", "a commit is missing"},
    };
    sqlite3_create_function(db, "checksum", 2, SQLITE_UTF8, NULL, sql_checksum, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(CHECKS); i++) {
        int64_t faults = 0;
        if ((is_thorough || !CHECKS[i].is_costly) &&
            !ask(db, CHECKS[i].count_faults, &faults, problem)) {
            return false;
        }
        if (faults) {
            return fail(problem, "%s", CHECKS[i].fault);
        }
    }
    return true;
}

bool database_check(const char *path, bool is_thorough, int64_t *last_commit, Problem *problem) {
    int64_t size = size_of(path, "");
    bool has_log = size_of(path, "-wal") > 0;
    int64_t application = 0;
    int64_t format = 0;
    sqlite3 *db = NULL;
    // With a log beside it, the file may end in a page that a crash tore and the log still holds.
    bool is_sound =
        ((size >= PAGE_BYTES && (has_log || size % PAGE_BYTES == 0)) ||
         fail(problem, "it is cut short")) &&
        database_open_to_read(path, &db, problem) &&
        ask(db, "PRAGMA application_id", &application, problem) &&
        ask(db, "PRAGMA user_version", &format, problem) &&
        ((application == APPLICATION_ID && format > 0) || fail(problem, "it is not Coffer's"));
    bool is_newer = is_sound && format > DATABASE_FORMAT;
    is_sound = is_sound && !is_newer &&
               check_rows(db, is_thorough || size <= FULLY_CHECKED_BYTES_MAX, problem) &&
               ask(db, "SELECT max(id) FROM journal", last_commit, problem);
    int code = db ? sqlite3_errcode(db) : SQLITE_OK;
    sqlite3_close(db);
    if (is_newer) {
        return fail(problem,
                    "%s has format %" PRId64 ", from a newer Coffer; this one reads up to %d", path,
                    format, DATABASE_FORMAT);
    }
    bool is_damage = code == SQLITE_OK || code == SQLITE_CORRUPT || code == SQLITE_NOTADB ||
                     code == SQLITE_ERROR;
    return is_sound ||
           fail(problem,
                is_damage ? "%s is damaged, and is left as it is: %s" : "cannot read %s: %s", path,
                problem->text);
}

bool database_copy(const char *source, const char *target, Problem *problem) {
    char *partial = alloc_printf("%s.partial", target);
    char *command = sqlite3_mprintf("VACUUM INTO %Q", partial);
    unlink(partial);
    sqlite3 *db = NULL;
    int64_t last_commit = 0;
    bool is_copied =
        open_to_read(source, false, &db, problem) &&
        (sqlite3_exec(db, command, NULL, NULL, NULL) == SQLITE_OK || database_fail(db, problem));
    sqlite3_close(db);
    is_copied = is_copied && database_check(partial, true, &last_commit, problem) &&
                file_publish(partial, target, problem);
    if (!is_copied) {
        unlink(partial);
        fail(problem, "cannot copy %s to %s: %s", source, target, problem->text);
    }
    sqlite3_free(command);
    free(partial);
    return is_copied;
}
