#include "sqlite/backup.h"

#include "os/file.h"
#include "sqlite/database.h"

enum { NEVER_A_CHECKSUM = -1 };

typedef struct {
    StoreJob scan;
    sqlite3_stmt *insert;
    Buffer key;
    bool has_failed;
    Problem problem;
} Copy;

static void insert(Copy *copy, Slice key, Slice cells, int64_t checksum) {
    if (copy->has_failed) {
        return;
    }
    database_bind(copy->insert, 1, key);
    database_bind(copy->insert, 2, cells);
    sqlite3_bind_int64(copy->insert, 3, checksum);
    sqlite3_bind_int64(copy->insert, 4, checksum == NEVER_A_CHECKSUM ? 0 : cells_expiry(cells));
    copy->has_failed = !database_finish(copy->insert, sqlite3_step(copy->insert), &copy->problem);
}

static void copy_document(StoreJob *job, Slice key, Slice cells) {
    Copy *copy = (Copy *)job;
    copy->key.size = 0;
    backup_key_put(&copy->key, job, key);
    key = buffer_slice(&copy->key);
    insert(copy, key, cells, database_checksum(key, cells));
}

static bool copy_documents(Store *source, sqlite3 *db, Problem *problem) {
    // A damaged key may come out as one that is there already.
    static const char *const INSERT =
        "INSERT OR IGNORE INTO document VALUES (?1, ?2, ?3, nullif(?4, 0))";
    Copy copy = {{JOB_SCAN, .range.is_everywhere = true, .visit = copy_document}};
    if (!database_prepare(db, &INSERT, 1, &copy.insert, problem)) {
        return false;
    }
    source->run(source, &copy.scan);
    Cell damaged;
    for (Reader found = reader_of(buffer_slice(&copy.scan.damage)); cell_next(&found, &damaged);) {
        if (!slice_is(damaged.name, STRUCTURE_KEY)) {
            insert(&copy, damaged.name, damaged.value, NEVER_A_CHECKSUM);
        }
    }
    *problem = copy.scan.failed ? copy.scan.problem : copy.problem;
    sqlite3_finalize(copy.insert);
    buffer_free(&copy.key);
    store_job_release(&copy.scan);
    return !copy.scan.failed && !copy.has_failed;
}

static bool check_copy(const char *path, Problem *problem) {
    sqlite3 *db = NULL;
    bool is_sound = database_begin_reading(path, READ_ALONE, &db, &(DatabaseFacts){0}, problem) &&
                    database_check_pages(db, path, problem);
    sqlite3_close(db);
    return is_sound;
}

bool backup_write(Store *source, bool has_worlds, const char *path, Problem *problem) {
    char *partial = alloc_printf("%s.partial", path);
    sqlite3 *db = NULL;
    bool is_written =
        database_begin_new(partial, (DatabaseFacts){source->format, has_worlds}, &db, problem) &&
        copy_documents(source, db, problem) && database_run(db, "COMMIT", problem);
    sqlite3_close(db);
    is_written = is_written && check_copy(partial, problem) && file_publish(partial, path, problem);
    if (!is_written) {
        system_remove(partial);
        fail(problem, "cannot copy the data to %s: %s", path, problem->text);
    }
    free(partial);
    return is_written;
}
