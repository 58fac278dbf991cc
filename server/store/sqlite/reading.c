#include "sqlite/reading.h"

#include "base/alloc.h"
#include "base/text.h"

void reading_report_damage(StoreJob *job, Slice key, const Image *image) {
    // No key is so long, unless it is itself damaged.
    cell_put(&job->damage,
             (Cell){{key.data, MIN_OF(key.size, UINT8_MAX)}, buffer_slice(&image->cells)});
}

void reading_report_structure(StoreJob *job, Images *images) {
    if (images_take_structure_damage(images)) {
        reading_report_damage(job, slice_of(STRUCTURE_KEY), &(Image){0});
    }
}

bool reading_get(const Reading *reading, Slice key, Image *image, Buffer *cells, bool *is_damaged) {
    if (!images_read(reading->images, key, image, &reading->job->problem)) {
        return false;
    }
    *is_damaged = image->state == IMAGE_DAMAGED && !backlog_replaces(reading->backlog, key);
    if (*is_damaged) {
        reading_report_damage(reading->job, key, image);
    } else {
        backlog_overlay(reading->backlog, key, buffer_slice(&image->cells), cells);
    }
    return true;
}

static bool load(const Reading *reading) {
    StoreJob *job = reading->job;
    Image image = {0};
    bool is_damaged = false;
    bool is_read =
        reading_get(reading, buffer_slice(&job->input), &image, &job->cells, &is_damaged);
    buffer_free(&image.cells);
    if (is_damaged) {
        Buffer name = {0};
        text_escape(&name, buffer_slice(&job->input));
        fail(&job->problem, "the document %s is damaged", buffer_text(&name));
        buffer_free(&name);
    }
    return is_read && !is_damaged;
}

typedef struct {
    Reading reading;
    bool has_worlds;
    size_t count;
    Buffer *last; // key that it needs; empty while the limit has not been reached
} Visit;

static bool is_past_last(const Visit *visit, Slice key) {
    return visit->last->size && slice_compare(key, buffer_slice(visit->last)) > 0;
}

static void pass_on(const Visit *visit, Slice key, Slice cells) {
    StoreJob *job = visit->reading.job;
    BackupWorld world = {0};
    if (visit->has_worlds) {
        backup_key_strip(&key, &world);
    }
    Buffer selected = {0};
    if (job->range.cell_limit) {
        key_range_select_cells(&job->range, cells, &selected);
        cells = buffer_slice(&selected);
    }
    job->world = world.number ? world.name : NULL;
    job->world_number = world.number;
    job->visit(job, key, cells);
    job->world = NULL;
    buffer_free(&selected);
}

// Those with changes in the backlog come later.
static bool visit_image(void *context, Slice key, const Image *image, bool is_in_order) {
    Visit *visit = context;
    if (is_past_last(visit, key)) {
        return false;
    }
    if (map_get(&visit->reading.backlog->documents, key)) {
        return true;
    }
    if (image->state == IMAGE_DAMAGED) {
        reading_report_damage(visit->reading.job, key, image);
        return true;
    }
    pass_on(visit, key, buffer_slice(&image->cells));
    if (is_in_order && ++visit->count == visit->reading.job->range.limit) {
        visit->last->size = 0;
        buffer_append(visit->last, key);
        return false;
    }
    return true;
}

static bool visit_key(const Visit *visit, Slice key) {
    Image image = {0};
    Buffer cells = {0};
    bool is_read = reading_get(&visit->reading, key, &image, &cells, &(bool){false});
    if (is_read && cells.size) {
        pass_on(visit, key, buffer_slice(&cells));
    }
    buffer_free(&image.cells);
    buffer_free(&cells);
    return is_read;
}

static bool scan_listed(const Visit *visit) {
    Reader keys = reader_of(buffer_slice(&visit->reading.job->range.keys));
    for (Cell key; cell_next(&keys, &key);) {
        if (!visit_key(visit, key.name)) {
            return false;
        }
    }
    return true;
}

static bool scan(Visit *visit) {
    StoreJob *job = visit->reading.job;
    if (job->range.keys.size) {
        return scan_listed(visit);
    }
    if (!images_scan(visit->reading.images, &job->range, visit_image, visit, &job->problem)) {
        return false;
    }
    MAP_EACH (entry, visit->reading.backlog->documents) {
        Slice key = map_key(entry);
        if (key_range_has(&job->range, key) && !is_past_last(visit, key) &&
            !visit_key(visit, key)) {
            return false;
        }
    }
    return true;
}

// One whose last change deletes a cell may or may not exist.
static bool surely_exists(const Unfolded *document) {
    Cell last = {0};
    for (Reader cells = reader_of(buffer_slice(&document->cells)); cell_next(&cells, &last);) {
    }
    return last.value.size > 0;
}

// If the backlog alone has enough documents for the scan, it stops there, and sets `last`.
static void copy_changes_in(const Backlog *backlog, const KeyRange *range, Patches *copy,
                            Buffer *last) {
    Slice prefix = buffer_slice(&range->prefix);
    Slice first = buffer_slice(&range->first);
    const SortedName *entry =
        sorted_names_from(&backlog->order, slice_compare(prefix, first) > 0 ? prefix : first);
    for (size_t count = 0; entry && key_range_has(range, sorted_name_text(entry));
         entry = sorted_name_next(entry)) {
        Slice key = sorted_name_text(entry);
        backlog_put_changes(backlog, key, copy);
        if (range->limit && surely_exists(map_get(&backlog->documents, key)) &&
            ++count == range->limit) {
            buffer_append(last, key);
            return;
        }
    }
}

static void copy_changes(const Backlog *backlog, const StoreJob *job, Patches *copy, Buffer *last) {
    if (job->kind == JOB_LOAD) {
        backlog_put_changes(backlog, buffer_slice(&job->input), copy);
    } else if (job->range.keys.size) {
        Reader keys = reader_of(buffer_slice(&job->range.keys));
        for (Cell key; cell_next(&keys, &key);) {
            backlog_put_changes(backlog, key.name, copy);
        }
    } else {
        copy_changes_in(backlog, &job->range, copy, last);
    }
}

// Copying the whole backlog would hold up commits. The journal has the same changes, at no cost to
// them.
static bool needs_journal(const SqliteStore *store, const sqlite3 *db, const StoreJob *job) {
    return db != store->db && job->kind == JOB_SCAN && !job->range.limit && !job->range.keys.size;
}

static bool replay_journal(sqlite3 *db, Backlog *changes, Problem *problem) {
    static const char *const SQL = "SELECT id, patches, checksum FROM journal ORDER BY id";
    sqlite3_stmt *row = NULL;
    if (!database_prepare(db, &SQL, 1, &row, problem)) {
        return false;
    }
    int code = 0;
    bool is_sound = true;
    while (is_sound && (code = sqlite3_step(row)) == SQLITE_ROW) {
        int64_t commit = sqlite3_column_int64(row, 0);
        Slice patches = database_column(row, 1);
        is_sound = database_journal_checksum(commit, patches) == sqlite3_column_int64(row, 2);
        backlog_add(changes, commit, patches);
    }
    bool is_read = database_finish(row, code, problem);
    sqlite3_finalize(row);
    return is_read && (is_sound || fail(problem, "a commit fails its checksum"));
}

// A transaction sees the state at its first read. The writer's own connection needs none.
static bool begin(const SqliteStore *store, sqlite3 *db, Problem *problem) {
    if (store->is_broken) {
        return fail(problem, "an earlier commit failed");
    }
    return db == store->db || database_run(db, "BEGIN; PRAGMA user_version", problem);
}

void reading_run(SqliteStore *store, sqlite3 *db, Images *images, StoreJob *const *jobs,
                 size_t count) {
    REQUIRE(count == 1 || jobs[0]->kind == JOB_LOAD);
    Patches copy = {0};
    Buffer last = {0};
    Problem problem;
    bool reads_journal = needs_journal(store, db, jobs[0]);
    sqlite3_mutex_enter(store->lock);
    bool has_begun = begin(store, db, &problem);
    for (size_t i = 0; i < count && !reads_journal; i++) {
        copy_changes(&store->backlog, jobs[i], &copy, &last);
    }
    sqlite3_mutex_leave(store->lock);

    Backlog changes = {0};
    backlog_add(&changes, 0, buffer_slice(&copy.bytes));
    buffer_free(&copy.bytes);
    if (has_begun && reads_journal) {
        has_begun = replay_journal(db, &changes, &problem);
    }
    for (size_t i = 0; i < count; i++) {
        Visit visit = {{images, &changes, jobs[i]}, store->facts.has_worlds, .last = &last};
        if (has_begun) {
            jobs[i]->failed = jobs[i]->kind == JOB_LOAD ? !load(&visit.reading) : !scan(&visit);
        } else {
            jobs[i]->failed = !fail(&jobs[i]->problem, "%s", problem.text);
        }
        reading_report_structure(jobs[i], images);
    }
    if (db != store->db) {
        sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL); // unless an error has already
    }
    backlog_free(&changes);
    buffer_free(&last);
}

typedef struct {
    Store store;
    SqliteStore *writer;
    sqlite3 *db;
    Images *images;
} SqliteReader;

static void load_all(Store *store, StoreJob *const *jobs, size_t count) {
    SqliteReader *self = (SqliteReader *)store;
    reading_run(self->writer, self->db, self->images, jobs, count);
}

static void run(Store *store, StoreJob *job) {
    REQUIRE(job->kind == JOB_LOAD || job->kind == JOB_SCAN);
    load_all(store, &job, 1);
}

static void abandon(Store *store) {
    sqlite3_interrupt(((SqliteReader *)store)->db);
}

static void close_reader(Store *store) {
    SqliteReader *self = (SqliteReader *)store;
    images_close(self->images);
    sqlite3_close(self->db);
    free(self);
}

Store *reading_open(Store *store, Problem *problem) {
    SqliteReader *self = NEW(SqliteReader);
    *self =
        (SqliteReader){{run, close_reader, store->format, .load_all = load_all, .abandon = abandon},
                       (SqliteStore *)store};
    REQUIRE(self->writer->path != NULL);
    if (database_open(self->writer->path, SQLITE_OPEN_READONLY, &self->db, problem)) {
        self->images = images_open(self->db, store->format, problem);
    }
    if (self->images == NULL) {
        fail(problem, "cannot open %s: %s", self->writer->path, problem->text);
        close_reader(&self->store);
        return NULL;
    }
    return &self->store;
}
