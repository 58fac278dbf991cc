// The commits of a SQLite store. A commit that fails for any reason but damage to the images breaks
// the store, since it may or may not have been saved.
#include "base/alloc.h"
#include "base/text.h"
#include "sqlite/last_commit.h"
#include "sqlite/opening.h"
#include "sqlite/reading.h"
#include "sqlite/wiping.h"

enum { UPKEEP_INTERVAL_MS = 1000, ROWS_SCRUBBED_AT_ONCE = 128 };

static const char *const SQL[JOURNAL_QUERIES] = {
    [BEGIN] = "BEGIN IMMEDIATE",
    [COMMIT] = "COMMIT",
    [APPEND] = "INSERT INTO journal VALUES (?1, ?2, ?3)",
    [TRIM] = "DELETE FROM journal WHERE id < ?1",
    [REPLAY] = "SELECT id, patches FROM journal ORDER BY id",
};

static bool execute(const SqliteStore *self, JournalQuery query, Problem *problem) {
    return database_finish(self->queries[query], sqlite3_step(self->queries[query]), problem);
}

// The changes that one commit takes out of the backlog, as patches.
typedef struct {
    Patches taken;
    Patches unwritten;       // those of them whose image is damaged
    bool has_met_corruption; // so the transaction cannot be committed
} Folding;

// Brings up to `budget` images up to date, as the backlog has them due.
static bool fold(SqliteStore *self, StoreJob *job, size_t budget, Folding *folding) {
    Image image = {0};
    Buffer cells = {0};
    bool is_done = true;
    for (Slice key; is_done && budget-- && (key = backlog_due(&self->backlog)).size;) {
        bool is_unwritten = map_get(&self->unwritable, key) != NULL;
        cells.size = 0;
        if (!is_unwritten) {
            is_done = reading_get(&(Reading){self->images, &self->backlog, job}, key, &image,
                                  &cells, &is_unwritten) &&
                      (is_unwritten || images_write(self->images, key, &image, buffer_slice(&cells),
                                                    &job->problem));
        }
        if (!self->is_editing && images_take_corruption(self->images)) {
            map_put(&self->unwritable, key, self);
            folding->has_met_corruption = true;
            is_done = false;
        }
        backlog_put_changes(&self->backlog, key, &folding->taken);
        if (is_unwritten) {
            backlog_put_changes(&self->backlog, key, &folding->unwritten);
        }
        backlog_forget(&self->backlog, key);
    }
    buffer_free(&image.cells);
    buffer_free(&cells);
    return is_done;
}

// Drops up to `budget` rows that are no longer needed. The last stays, to carry the count of
// commits.
static bool trim(SqliteStore *self, size_t budget, Problem *problem) {
    const Unfolded *oldest = map_value(self->backlog.documents.entries);
    int64_t spare = (oldest ? oldest->first_commit : self->last_commit) - self->first_commit;
    if (spare <= 0 || budget == 0) {
        return true;
    }
    self->first_commit += (int64_t)MIN_OF((size_t)spare, budget);
    sqlite3_bind_int64(self->queries[TRIM], 1, self->first_commit);
    return execute(self, TRIM, problem);
}

static bool append(SqliteStore *self, Slice patches, Problem *problem) {
    sqlite3_stmt *row = self->queries[APPEND];
    sqlite3_bind_int64(row, 1, ++self->last_commit);
    database_bind(row, 2, patches);
    sqlite3_bind_int64(row, 3, database_journal_checksum(self->last_commit, patches));
    return execute(self, APPEND, problem);
}

// Writes changes at the journal's end again, so that its older rows can go.
static bool carry_forward(SqliteStore *self, const Patches *patches, Problem *problem) {
    if (patches->bytes.size == 0) {
        return true;
    }
    backlog_add(&self->backlog, self->last_commit + 1, buffer_slice(&patches->bytes));
    return append(self, buffer_slice(&patches->bytes), problem);
}

static bool drop_expired(SqliteStore *self, StoreJob *job, Folding *folding) {
    if (self->cannot_expire || images_drop_expired(self->images, job->clock_ms, &job->problem)) {
        return true;
    }
    folding->has_met_corruption = self->cannot_expire = images_take_corruption(self->images);
    return false;
}

// The most that one commit takes along.
typedef struct {
    size_t images;
    size_t journal_rows;
    bool has_upkeep; // it also expires and scrubs images
} Budget;

static bool save(SqliteStore *self, StoreJob *job, Budget budget, Folding *folding) {
    return append(self, buffer_slice(&job->input), &job->problem) &&
           fold(self, job, budget.images, folding) &&
           (!budget.has_upkeep || drop_expired(self, job, folding)) &&
           carry_forward(self, &folding->unwritten, &job->problem) &&
           trim(self, budget.journal_rows, &job->problem);
}

// The journal alone, with all that the failed try took out of the backlog.
static bool save_without_images(SqliteStore *self, StoreJob *job, int64_t last_commit,
                                const Folding *folding) {
    sqlite3_exec(self->db, "ROLLBACK", NULL, NULL, NULL); // unless SQLite has already
    self->last_commit = last_commit;
    return execute(self, BEGIN, &job->problem) &&
           append(self, buffer_slice(&job->input), &job->problem) &&
           carry_forward(self, &folding->taken, &job->problem) &&
           execute(self, COMMIT, &job->problem);
}

static bool report_scrubbed(void *context, Slice key, const Image *image, bool is_in_order) {
    (void)is_in_order;
    const Reading *reading = context;
    if (!backlog_replaces(reading->backlog, key)) {
        reading_report_damage(reading->job, key, image);
    }
    return true;
}

// The job's patches must be in the backlog.
static bool commit_within(SqliteStore *self, StoreJob *job, Budget budget) {
    int64_t last_commit = self->last_commit;
    Folding folding = {0};
    // What an earlier read met does not spoil this transaction.
    images_take_corruption(self->images);
    bool is_saved = (self->is_editing || execute(self, BEGIN, &job->problem)) &&
                    save(self, job, budget, &folding) &&
                    (self->is_editing || execute(self, COMMIT, &job->problem));
    if (folding.has_met_corruption) {
        is_saved = save_without_images(self, job, last_commit, &folding);
    }
    buffer_free(&folding.taken.bytes);
    buffer_free(&folding.unwritten.bytes);
    self->is_broken = !is_saved;
    if (is_saved && !self->is_editing) {
        last_commit_write(self->last_commit_file, self->last_commit);
    }
    if (is_saved && budget.has_upkeep) {
        images_scrub(self->images, MAX_OF(self->rows_to_scrub, ROWS_SCRUBBED_AT_ONCE),
                     report_scrubbed, &(Reading){self->images, &self->backlog, job});
        self->rows_to_scrub = 0;
        self->upkeep_at_ms = job->clock_ms;
    }
    return is_saved;
}

// With no patches, it folds the whole journal.
static bool commit(SqliteStore *self, StoreJob *job) {
    size_t patches = backlog_add(&self->backlog, self->last_commit + 1, buffer_slice(&job->input));
    if (patches == 0 || self->is_editing) {
        wiping_end(self);
        self->backlog.due_up_to = self->last_commit + 1;
        return commit_within(self, job, (Budget){SIZE_MAX, SIZE_MAX});
    }
    if (wiping_needs_still_images(self)) {
        return commit_within(self, job, (Budget){0});
    }
    bool is_upkeep_due =
        self->rows_to_scrub || llabs(job->clock_ms - self->upkeep_at_ms) >= UPKEEP_INTERVAL_MS;
    // Twice as much as a commit can add keeps the journal bounded without a long pause.
    return commit_within(self, job, (Budget){2 * patches, 2 * patches, is_upkeep_due});
}

bool sqlite_store_fold_some(SqliteStore *self, StoreJob *job, int64_t up_to) {
    enum { IMAGES_AT_ONCE = 64, ROWS_AT_ONCE = 256 };
    REQUIRE(job->input.size == 0);
    sqlite3_mutex_enter(self->lock);
    self->backlog.due_up_to = up_to;
    bool is_saved = commit_within(self, job, (Budget){IMAGES_AT_ONCE, ROWS_AT_ONCE});
    self->backlog.due_up_to = 0;
    sqlite3_mutex_leave(self->lock);
    return is_saved;
}

static void load_all(Store *store, StoreJob *const *jobs, size_t count) {
    SqliteStore *self = (SqliteStore *)store;
    reading_run(self, self->db, self->images, jobs, count);
}

static void run(Store *store, StoreJob *job) {
    SqliteStore *self = (SqliteStore *)store;
    if (job->kind == JOB_WIPE) {
        job->failed = self->is_broken ? !fail(&job->problem, "an earlier commit failed")
                                      : !wiping_run_slice(self, job);
        reading_report_structure(job, self->images);
        return;
    }
    if (job->kind != JOB_COMMIT) {
        reading_run(self, self->db, self->images, &job, 1);
        return;
    }
    sqlite3_mutex_enter(self->lock);
    if (self->is_broken) {
        job->failed = !fail(&job->problem, "an earlier commit failed");
    } else {
        job->failed = !commit(self, job);
    }
    sqlite3_mutex_leave(self->lock);
    reading_report_structure(job, self->images);
}

static void close_store(Store *store) {
    SqliteStore *self = (SqliteStore *)store;
    if (!self->is_broken && self->last_commit_file != NO_FILE) {
        StoreJob last = {JOB_COMMIT}; // the journal still holds whatever this fails to fold
        commit(self, &last);
        store_job_release(&last);
    }
    for (size_t i = 0; i < JOURNAL_QUERIES; i++) {
        sqlite3_finalize(self->queries[i]);
    }
    wiping_end(self);
    images_close(self->images);
    sqlite3_close(self->db);
    if (self->last_commit_file != NO_FILE) {
        system_close(self->last_commit_file);
    }
    backlog_free(&self->backlog);
    map_clear(&self->unwritable, NULL);
    sqlite3_mutex_free(self->lock);
    free(self->path);
    free(self);
}

SqliteStore *sqlite_store_create(void) {
    SqliteStore *self = NEW(SqliteStore);
    *self = (SqliteStore){
        .store = {run, close_store, .open_reader = reading_open, .load_all = load_all},
        .last_commit_file = NO_FILE,
        .backlog.keeps_order = true};
    self->lock = sqlite3_mutex_alloc(SQLITE_MUTEX_FAST);
    REQUIRE(self->lock != NULL);
    return self;
}

bool sqlite_store_read_journal(SqliteStore *self, int64_t format, Problem *problem) {
    if (!database_prepare(self->db, SQL, JOURNAL_QUERIES, self->queries, problem) ||
        !(self->images = images_open(self->db, format, problem))) {
        return false;
    }
    sqlite3_stmt *row = self->queries[REPLAY];
    int code = 0;
    while ((code = sqlite3_step(row)) == SQLITE_ROW) {
        self->last_commit = sqlite3_column_int64(row, 0);
        self->first_commit = self->first_commit ? self->first_commit : self->last_commit;
        backlog_add(&self->backlog, self->last_commit, database_column(row, 1));
    }
    self->backlog.owed = 0; // much of that has been written already
    return database_finish(row, code, problem);
}
