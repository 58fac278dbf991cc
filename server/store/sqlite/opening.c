#include "sqlite/opening.h"

#include "os/file.h"
#include "sqlite/last_commit.h"

#include <inttypes.h>

static bool exists_beside(const char *file, const char *name) {
    char *other = path_beside(file, name);
    bool exists = file_exists(other);
    free(other);
    return exists;
}

static bool check_commits(const char *path, const char *last_commit_path, int64_t reached,
                          int64_t found, Problem *problem) {
    return found >= reached ||
           fail(problem,
                "%s has only %" PRId64 " of the %" PRId64 " commits that it once had: it or "
                "its -wal file is missing, cut short or damaged. Restore a backup, or remove %s "
                "to go on with what is left",
                path, found, reached, last_commit_path);
}

// A backup has no last-commit file, even if it lies in the data folder.
static bool begin_reading(SqliteStore *self, const char *path, bool is_live, ReadMode mode,
                          Problem *problem) {
    char *last_commit_path = path_beside(path, LAST_COMMIT_FILE);
    // It is read first, since a running server writes it after the commit that it counts.
    int64_t reached = is_live ? last_commit_read(last_commit_path) : 0;
    self->store.last_served_ms = is_live ? last_commit_written_ms(last_commit_path) : 0;
    bool is_begun =
        database_begin_reading(path, mode, &self->db, &self->facts, problem) &&
        check_commits(path, last_commit_path, reached, self->facts.last_commit, problem);
    self->store.format = self->facts.format;
    free(last_commit_path);
    return is_begun;
}

// A database that has gone missing must not start a new, empty world.
static bool create_if_new(const char *path, Problem *problem) {
    if (file_exists(path)) {
        return true;
    }
    if (exists_beside(path, DATABASE_FILE "-wal")) {
        return fail(problem, "%s is missing, though its -wal file is there", path);
    }
    if (exists_beside(path, STAGING_FOLDER)) {
        return fail(
            problem,
            "%s is missing, since a restore, a repair or a copy was interrupted; run it again",
            path);
    }
    char *last_commit_path = path_beside(path, LAST_COMMIT_FILE);
    bool is_made =
        check_commits(path, last_commit_path, last_commit_read(last_commit_path), 0, problem) &&
        database_create(path, problem);
    free(last_commit_path);
    return is_made;
}

static bool check_before_writing(SqliteStore *self, const char *path, Problem *problem) {
    bool is_fit =
        begin_reading(self, path, true, READ_ALONE, problem) &&
        (!self->facts.has_worlds ||
         fail(problem, "%s is a backup of a PostgreSQL database; restore it with --database",
              path));
    if (is_fit && self->facts.bytes <= FULLY_CHECKED_BYTES_MAX) {
        self->rows_to_scrub = INT64_MAX;
        is_fit = database_check_pages(self->db, path, problem) ||
                 fail(problem, "%s; try `cofferd repair`", problem->text);
    }
    sqlite3_close(self->db);
    self->db = NULL;
    return is_fit;
}

static bool connect_to(SqliteStore *self, const char *path, Problem *problem) {
    static const char SETTINGS[] =
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA journal_size_limit=67108864;"
        // A commit waits for its checkpoint, so those are kept short.
        "PRAGMA wal_autocheckpoint=256;"
        // Debian's default would write the whole journal a second time, as zeros.
        "PRAGMA secure_delete=FAST;"
        // What a crash or a failed sync left in the log may not be on disk yet. This writes it
        // again and syncs it, before anyone is told of it.
        "PRAGMA wal_checkpoint(PASSIVE)";
    char *last_commit_path = path_beside(path, LAST_COMMIT_FILE);
    self->last_commit_file = last_commit_open(last_commit_path, problem);
    free(last_commit_path);
    if (self->last_commit_file == NO_FILE) {
        return false;
    }
    self->path = alloc_text(path);
    bool is_open = database_open(path, SQLITE_OPEN_READWRITE, &self->db, problem);
    return (is_open && database_run(self->db, SETTINGS, problem)) ||
           fail(problem, "cannot open %s: %s", path, problem->text);
}

static bool edit(SqliteStore *self, Editor editor, Problem *problem) {
    char *beginning = alloc_printf("BEGIN IMMEDIATE; " CREATE_TWIN_INDEX "PRAGMA user_version = %d",
                                   STORED_FORMAT);
    self->is_editing = true;
    bool is_edited = database_run(self->db, beginning, problem) &&
                     sqlite_store_read_journal(self, STORED_FORMAT, problem) &&
                     editor.run(editor.context, &self->store, problem) &&
                     database_run(self->db, "COMMIT", problem);
    free(beginning);
    if (is_edited) {
        REQUIRE(self->store.format == STORED_FORMAT);
        self->is_editing = false;
        last_commit_write(self->last_commit_file, self->last_commit);
    } else if (self->images == NULL ? sqlite3_errcode(self->db) == SQLITE_CORRUPT
                                    : images_take_corruption(self->images)) {
        fail(problem, "%s; try `cofferd repair`", problem->text);
    }
    return is_edited;
}

static Store *open_folder(const char *folder, Editor editor, bool edits_always, Problem *problem) {
    char *path = alloc_printf("%s/" DATABASE_FILE, folder);
    SqliteStore *self = sqlite_store_create();
    bool is_open = create_if_new(path, problem) && check_before_writing(self, path, problem) &&
                   connect_to(self, path, problem);
    if (is_open && (edits_always || self->facts.format < STORED_FORMAT)) {
        is_open = edit(self, editor, problem) ||
                  fail(problem, "%s is left as it was: %s", path, problem->text);
    } else if (is_open) {
        is_open = sqlite_store_read_journal(self, STORED_FORMAT, problem) ||
                  fail(problem, "cannot open %s: %s", path, problem->text);
    }
    free(path);
    if (!is_open) {
        self->is_broken = true;
        self->store.close(&self->store);
        return NULL;
    }
    return &self->store;
}

Store *sqlite_store_open(const char *folder, Editor upgrade, Problem *problem) {
    return open_folder(folder, upgrade, false, problem);
}

bool sqlite_store_edit(const char *folder, Editor editor, Problem *problem) {
    Store *store = open_folder(folder, editor, true, problem);
    if (store) {
        store->close(store);
    }
    return store != NULL;
}

Store *sqlite_store_inspect(const char *path, ReadMode mode, Problem *problem) {
    bool is_file = system_status(path).is_file;
    char *file = is_file ? alloc_text(path) : alloc_printf("%s/" DATABASE_FILE, path);
    char *live = path_beside(file, DATABASE_FILE);
    SqliteStore *self = sqlite_store_create();
    bool is_open = (file_exists(file) || fail(problem, "there is no database at %s", path)) &&
                   begin_reading(self, file, strcmp(file, live) == 0, mode, problem) &&
                   sqlite_store_read_journal(self, self->facts.format, problem);
    free(live);
    free(file);
    if (!is_open) {
        self->store.close(&self->store);
        return NULL;
    }
    return &self->store;
}

bool sqlite_store_has_worlds(const Store *store) {
    return ((const SqliteStore *)store)->facts.has_worlds;
}
