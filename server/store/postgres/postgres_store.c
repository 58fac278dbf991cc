#include "postgres/postgres_store.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "postgres/postgres_whole.h"
#include "postgres/rows.h"

enum {
    LEASE_MS = 9000, // a second less than the database gives
    KEEP_UP_MS = 1000,
    PATIENCE_MS = 5000,
    DEADLOCK_RETRIES = 5,
};

#define TIME_LIMITS                                                                                \
    "SET statement_timeout = '4s'; SET lock_timeout = '3s'; "                                      \
    "SET idle_in_transaction_session_timeout = '5s'"

typedef struct {
    Store store;
    PostgresSettings settings;
    Postgres db;
    int64_t world;
    int64_t fence;
    int64_t number_floor;
    int64_t kept_up_ms;
    int64_t clock_ms;        // the shared one, as last heard
    Buffer other_catalog_in; // likewise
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
    self->clock_ms = big_of(columns[2]);
    self->number_floor = big_of(columns[3]);
}

static SetupOutcome prepare(PostgresStore *self, Problem *problem) {
    self->db.patience_ms = PATIENCE_MS;
    SetupOutcome outcome = setup_connect(&self->db, self->settings.url, problem);
    if (outcome != SETUP_DONE) {
        return outcome;
    }
    if (!postgres_execute(&self->db, TIME_LIMITS, problem)) {
        return SETUP_FAILED_FOR_NOW;
    }
    outcome = setup_check_for_serving(&self->db, problem);
    if (outcome != SETUP_DONE) {
        return outcome;
    }
    Problem advice = *problem;
    outcome = postgres_make_current(&self->db, self->settings.upgrade, problem);
    if (outcome == SETUP_DONE) {
        *problem = advice;
    }
    return outcome;
}

static bool open_store(PostgresStore *self, StoreJob *job) {
    SetupOutcome outcome = prepare(self, &job->problem);
    if (outcome != SETUP_DONE) {
        job->total = outcome == SETUP_REFUSED ? OPEN_REFUSED : OPEN_FAILED_FOR_NOW;
        return false;
    }
    Parameters parameters = {0};
    parameter_bytes(&parameters, slice_of(self->settings.world));
    parameter_bytes(&parameters, slice_of(self->settings.node));
    job->lease_ends_ms = steady_ms() + LEASE_MS;
    if (!postgres_run(&self->db, "SELECT * FROM coffer_take_lease($1, $2)", &parameters, take_lease,
                      self, &job->problem)) {
        return false;
    }
    job->total = self->world ? self->world : OPEN_STANDS_BY;
    job->clock_ms = self->clock_ms;
    job->number_floor = self->number_floor;
    return self->world ||
           fail(&job->problem, "another node serves the world %s", self->settings.world);
}

static bool try_commit(PostgresStore *self, StoreJob *job) {
    Parameters parameters = identity(self);
    rows_put_patches(&parameters, self->world, buffer_slice(&job->input));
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

static void take_upkeep(void *context, const Slice *columns) {
    PostgresStore *self = context;
    self->clock_ms = big_of(columns[0]);
    self->other_catalog_in.size = 0;
    buffer_append(&self->other_catalog_in, columns[1]);
}

static bool poll_notes(PostgresStore *self, StoreJob *job) {
    Parameters parameters = identity(self);
    if (steady_ms() - self->kept_up_ms >= KEEP_UP_MS) {
        self->kept_up_ms = steady_ms();
        job->lease_ends_ms = self->kept_up_ms + LEASE_MS;
        parameter_int(&parameters, job->clock_ms, 8);
        parameter_int(&parameters, job->catalog, 8);
        if (!postgres_run(&self->db, "SELECT * FROM coffer_upkeep($1, $2, $3, $4)", &parameters,
                          take_upkeep, self, &job->problem) &&
            !self->db.may_retry) {
            return false;
        }
        job->lease_ends_ms = self->db.may_retry ? 0 : job->lease_ends_ms;
        parameters = identity(self);
    }
    job->clock_ms = MAX_OF(job->clock_ms, self->clock_ms);
    buffer_append(&job->other_catalog_in, buffer_slice(&self->other_catalog_in));
    return postgres_run(&self->db, "SELECT * FROM coffer_poll($1, $2)", &parameters, take_cell, job,
                        &job->problem);
}

static bool scan(PostgresStore *self, StoreJob *job) {
    return rows_scan(&self->db, self->world, job);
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
    if (job->failed && self->db.is_damaged) {
        Slice key = job->kind == JOB_LOAD ? buffer_slice(&job->input) : slice_of(STRUCTURE_KEY);
        cell_put(&job->damage, (Cell){key});
    }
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
    buffer_free(&self->other_catalog_in);
    free(self);
}

Store *postgres_store_create(PostgresSettings settings, Problem *problem) {
    if (!postgres_check_url(settings.url, problem)) {
        return NULL;
    }
    PostgresStore *self = NEW(PostgresStore);
    *self = (PostgresStore){{run, close_store, STORED_FORMAT}, settings};
    return &self->store;
}
