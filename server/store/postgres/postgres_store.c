#include "postgres_store.h"

#include "alloc.h"
#include "backlog.h"
#include "clock.h"
#include "format.h"

enum {
    LEASE_MS = 9000, // a second less than the database gives
    KEEP_UP_MS = 1000,
    PATIENCE_MS = 5000,
    DEADLOCK_RETRIES = 5,
    FILL_BYTES = 256 * 1024,
};

// Every statement has an index to go by, whatever the planner makes of a table that is still small.
#define SESSION_SETTINGS                                                                           \
    "SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET "        \
    "enable_bitmapscan = off; "                                                                    \
    "SET jit = off; SET default_transaction_isolation = 'read committed'; SET statement_timeout "  \
    "= '4s'; "                                                                                     \
    "SET lock_timeout = '3s'; SET idle_in_transaction_session_timeout = '5s'; "                    \
    "SELECT set_config('synchronous_commit', 'on', false) WHERE "                                  \
    "current_setting('synchronous_commit') = 'off'"

typedef struct {
    Store store;
    PostgresSettings settings;
    Postgres db;
    int64_t world;
    int64_t fence;
    int64_t kept_up_ms;
    bool is_broken;
} PostgresStore;

static Parameters identity(const PostgresStore *self) {
    Parameters parameters = {0};
    parameter_int(&parameters, self->world, 4);
    parameter_int(&parameters, self->fence, 8);
    return parameters;
}

static void take_lease(void *context, const Slice *columns) {
    PostgresStore *self = context;
    self->world = big_of(columns[0]);
    self->fence = big_of(columns[1]);
}

static bool open_store(PostgresStore *self, StoreJob *job) {
    self->db.patience_ms = PATIENCE_MS;
    if (!postgres_connect(&self->db, self->settings.url, &job->problem) ||
        !postgres_run(&self->db, SESSION_SETTINGS, NULL, NULL, NULL, &job->problem)) {
        return false;
    }
    FormatState format = format_check(&self->db, true, &job->problem);
    if (format != FORMAT_READY) {
        job->total = format == FORMAT_REFUSED ? OPEN_REFUSED : OPEN_FAILED_FOR_NOW;
        return false;
    }
    Parameters parameters = {0};
    parameter_bytes(&parameters, slice_of(self->settings.world));
    parameter_bytes(&parameters, slice_of(self->settings.node));
    job->lease_ends_ms = steady_ms() + LEASE_MS;
    if (!postgres_run(&self->db, "SELECT * FROM coffer_lease($1, $2)", &parameters, take_lease,
                      self, &job->problem)) {
        return false;
    }
    job->total = self->world ? self->world : OPEN_STANDS_BY;
    return self->world ||
           fail(&job->problem, "another node serves the world %s", self->settings.world);
}

static void add_patches(const PostgresStore *self, Parameters *parameters, Slice patches) {
    Buffer *erased_worlds = parameter_array(parameters, OF_INTEGER);
    Buffer *erased_keys = parameter_array(parameters, OF_BYTES);
    Buffer *worlds = parameter_array(parameters, OF_INTEGER);
    Buffer *keys = parameter_array(parameters, OF_BYTES);
    Buffer *names = parameter_array(parameters, OF_BYTES);
    Buffer *values = parameter_array(parameters, OF_BYTES);
    Buffer *expiries = parameter_array(parameters, OF_BIGINT);
    Backlog net = {0};
    Buffer latest = {0};
    backlog_add(&net, 0, patches);
    MAP_EACH (entry, net.documents) {
        const Unfolded *document = map_value(entry);
        int64_t world = key_is_shared(map_key(entry)) ? 0 : self->world;
        if (document->replaces_image) {
            array_add_int(erased_worlds, world, 4);
            array_add_bytes(erased_keys, map_key(entry));
        }
        latest.size = 0;
        cells_compact(&latest, buffer_slice(&document->cells));
        Cell cell;
        for (Reader cells = reader_of(buffer_slice(&latest)); cell_next(&cells, &cell);) {
            array_add_int(worlds, world, 4);
            array_add_bytes(keys, map_key(entry));
            array_add_bytes(names, cell.name);
            array_add_bytes(values, cell.value);
            array_add_int(expiries,
                          slice_is(cell.name, EXPIRY_CELL)
                              ? (int64_t)reader_int(&(Reader){.rest = cell.value}, 8)
                              : 0,
                          8);
        }
    }
    buffer_free(&latest);
    backlog_free(&net);
}

static bool try_commit(PostgresStore *self, StoreJob *job) {
    Parameters parameters = identity(self);
    add_patches(self, &parameters, buffer_slice(&job->input));
    Buffer *keys = parameter_array(&parameters, OF_BYTES);
    Buffer *notes = parameter_array(&parameters, OF_BYTES);
    Cell note;
    for (Reader reader = reader_of(buffer_slice(&job->notes)); cell_next(&reader, &note);) {
        array_add_bytes(keys, note.name);
        array_add_bytes(notes, note.value);
    }
    job->lease_ends_ms = steady_ms() + LEASE_MS;
    return postgres_run(&self->db,
                        "SELECT coffer_commit($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
                        &parameters, NULL, NULL, &job->problem);
}

static bool commit(PostgresStore *self, StoreJob *job) {
    bool is_saved = try_commit(self, job);
    for (int i = 0; !is_saved && self->db.may_retry && i < DEADLOCK_RETRIES; i++) {
        is_saved = try_commit(self, job);
    }
    return is_saved;
}

static void take_cell(void *job, const Slice *columns) {
    cell_put(&((StoreJob *)job)->cells, (Cell){columns[0], columns[1]});
}

static void take_holder_or_cell(void *context, const Slice *columns) {
    StoreJob *job = context;
    if (job->total++) {
        take_cell(job, columns);
    } else {
        buffer_append(&job->held_by, columns[0]);
        job->is_declined = columns[1].size > 0;
    }
}

static bool load(PostgresStore *self, StoreJob *job) {
    Parameters parameters = {0};
    Slice key = buffer_slice(&job->input);
    if (key_is_shared(key)) {
        parameters = identity(self);
        parameter_bytes(&parameters, key);
        parameter_int(&parameters, job->want, 4);
        return postgres_run(&self->db, "SELECT * FROM coffer_load($1, $2, $3, $4)", &parameters,
                            take_holder_or_cell, job, &job->problem);
    }
    parameter_int(&parameters, self->world, 4);
    parameter_bytes(&parameters, key);
    return postgres_run(
        &self->db, "SELECT name, value FROM coffer_cell WHERE world = $1 AND key = $2 ORDER BY 1",
        &parameters, take_cell, job, &job->problem);
}

static bool poll_notes(PostgresStore *self, StoreJob *job) {
    Parameters parameters = identity(self);
    if (steady_ms() - self->kept_up_ms >= KEEP_UP_MS) {
        self->kept_up_ms = steady_ms();
        job->lease_ends_ms = self->kept_up_ms + LEASE_MS;
        parameter_int(&parameters, job->unix_ms, 8);
        if (!postgres_run(&self->db, "SELECT coffer_keep_up($1, $2, $3)", &parameters, NULL, NULL,
                          &job->problem) &&
            !self->db.may_retry) {
            return false;
        }
        job->lease_ends_ms = self->db.may_retry ? 0 : job->lease_ends_ms;
        parameters = identity(self);
    }
    return postgres_run(&self->db, "SELECT * FROM coffer_poll($1, $2)", &parameters, take_cell, job,
                        &job->problem);
}

// The document whose rows are coming in.
typedef struct {
    StoreJob *job;
    Buffer world;
    Buffer key;
    Buffer cells;
} Gathering;

static void pass_on(Gathering *document) {
    if (document->cells.size) {
        document->job->world = document->world.size ? buffer_text(&document->world) : NULL;
        document->job->visit(document->job, buffer_slice(&document->key),
                             buffer_slice(&document->cells));
        document->job->world = NULL;
    }
    document->world.size = document->key.size = document->cells.size = 0;
}

static void gather(void *context, const Slice *columns) {
    Gathering *document = context;
    if (!slice_equal(columns[0], buffer_slice(&document->world)) ||
        !slice_equal(columns[1], buffer_slice(&document->key))) {
        pass_on(document);
        buffer_append(&document->world, columns[0]);
        buffer_append(&document->key, columns[1]);
    }
    cell_put(&document->cells, (Cell){columns[2], columns[3]});
}

#define WORLDS                                                                                     \
    "(SELECT 0 AS id, '' AS name UNION ALL SELECT id, name FROM coffer_world WHERE $1 IN (0, "     \
    "id)) w"
#define IN_RANGE "world = w.id AND key >= $2 AND key < $3"

static bool scan(PostgresStore *self, StoreJob *job) {
    static const char ALL[] =
        "SELECT w.name, c.* FROM " WORLDS
        ", LATERAL (SELECT key, name, value FROM coffer_cell WHERE " IN_RANGE " ORDER BY 1, 2) c";
    static const char FIRST[] =
        "SELECT w.name, c.* FROM " WORLDS ", LATERAL (SELECT key FROM coffer_cell WHERE " IN_RANGE
        " GROUP BY 1 ORDER BY 1 LIMIT $4) k, "
        "LATERAL (SELECT key, name, value FROM coffer_cell WHERE world = w.id AND key = k.key "
        "ORDER BY 2) c";
    const KeyRange *range = &job->range;
    Slice prefix = buffer_slice(&range->prefix);
    Parameters parameters = {0};
    parameter_int(&parameters, range->is_everywhere ? 0 : self->world, 4);
    parameter_bytes(&parameters, slice_compare(prefix, buffer_slice(&range->first)) > 0
                                     ? prefix
                                     : buffer_slice(&range->first));
    parameter_bytes(&parameters, prefix);
    memset(buffer_extend(&parameters.at[2], UINT8_MAX + 1), UINT8_MAX,
           UINT8_MAX + 1); // above any key with that prefix
    if (range->limit) {
        parameter_int(&parameters, (int64_t)range->limit, 8);
    }
    Gathering document = {job};
    bool is_read = postgres_run(&self->db, range->limit ? FIRST : ALL, &parameters, gather,
                                &document, &job->problem);
    if (is_read) {
        pass_on(&document);
    }
    buffer_free(&document.world);
    buffer_free(&document.key);
    buffer_free(&document.cells);
    return is_read;
}

static void run(Store *store, StoreJob *job) {
    static bool (*const JOBS[])(PostgresStore *, StoreJob *) = {[JOB_COMMIT] = commit,
                                                                [JOB_LOAD] = load,
                                                                [JOB_SCAN] = scan,
                                                                [JOB_OPEN] = open_store,
                                                                [JOB_POLL] = poll_notes};
    PostgresStore *self = (PostgresStore *)store;
    if (self->is_broken) {
        job->failed = !fail(&job->problem, "an earlier statement failed");
        return;
    }
    job->failed = !JOBS[job->kind](self, job);
    self->is_broken =
        job->failed && (self->db.is_lost || (job->kind != JOB_LOAD && job->kind != JOB_SCAN));
}

static void close_store(Store *store) {
    PostgresStore *self = (PostgresStore *)store;
    if (self->world && !self->db.is_lost) {
        Parameters parameters = identity(self);
        postgres_run(&self->db,
                     "UPDATE coffer_world SET fence = fence + 1, lease_ends = '-infinity' WHERE id "
                     "= $1 AND fence = $2",
                     &parameters, NULL, NULL, &(Problem){0});
    }
    postgres_close(&self->db);
    free(self);
}

Store *postgres_store_create(PostgresSettings settings, Problem *problem) {
    if (!postgres_check_url(settings.url, problem)) {
        return NULL;
    }
    PostgresStore *self = NEW(PostgresStore);
    *self = (PostgresStore){{run, close_store}, settings};
    return &self->store;
}

Store *postgres_store_inspect(const char *url, Problem *problem) {
    PostgresStore *self = (PostgresStore *)postgres_store_create((PostgresSettings){url}, problem);
    if (self && postgres_connect(&self->db, url, problem) &&
        postgres_run(&self->db,
                     "SET enable_seqscan = off; SET jit = off; SET statement_timeout = 0; BEGIN "
                     "ISOLATION LEVEL REPEATABLE READ READ ONLY",
                     NULL, NULL, NULL, problem) &&
        format_check(&self->db, false, problem) == FORMAT_READY) {
        return &self->store;
    }
    if (self) {
        close_store(&self->store);
    }
    return NULL;
}

typedef struct {
    StoreJob scan;
    Store *target;
    Patches patches;
    StoreJob commit;
} Filling;

static void pour(Filling *filling) {
    if (!filling->commit.failed) {
        filling->commit.input = filling->patches.bytes;
        run(filling->target, &filling->commit);
    }
    filling->patches.bytes.size = filling->patches.last = 0;
}

static void copy_document(StoreJob *job, Slice key, Slice cells) {
    Filling *filling = (Filling *)job;
    patches_set_all(&filling->patches, key, cells);
    if (filling->patches.bytes.size >= FILL_BYTES) {
        pour(filling);
    }
}

static void note_row(void *is_there, const Slice *columns) {
    (void)columns;
    *(bool *)is_there = true;
}

static bool begin_filling(PostgresStore *self, Problem *problem) {
    StoreJob open = {JOB_OPEN};
    run(&self->store, &open);
    *problem = open.problem;
    bool is_used = self->world != 1;
    self->db.patience_ms = 0;
    return !open.failed &&
           postgres_run(&self->db, "BEGIN; SET LOCAL statement_timeout = 0; LOCK coffer_format",
                        NULL, NULL, NULL, problem) &&
           postgres_run(&self->db, "SELECT 1 FROM coffer_cell LIMIT 1", NULL, note_row, &is_used,
                        problem) &&
           (!is_used || fail(problem, "the database is not empty"));
}

bool postgres_store_fill(PostgresSettings settings, Store *source, Problem *problem) {
    PostgresStore *self = (PostgresStore *)postgres_store_create(settings, problem);
    if (self == NULL) {
        return false;
    }
    Filling filling = {{JOB_SCAN, .visit = copy_document}, &self->store, .commit = {JOB_COMMIT}};
    bool is_filled = begin_filling(self, problem);
    if (is_filled) {
        source->run(source, &filling.scan);
        pour(&filling);
        *problem = filling.scan.failed ? filling.scan.problem : filling.commit.problem;
        is_filled = !filling.scan.failed && !filling.commit.failed &&
                    postgres_run(&self->db, "COMMIT", NULL, NULL, NULL, problem);
    }
    if (!is_filled) {
        postgres_run(&self->db, "ROLLBACK", NULL, NULL, NULL, &(Problem){0});
    }
    buffer_free(&filling.patches.bytes);
    close_store(&self->store);
    return is_filled;
}
