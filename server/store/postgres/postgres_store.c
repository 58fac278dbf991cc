#include "postgres/postgres_store.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "postgres/postgres_whole.h"
#include "postgres/reads.h"
#include "postgres/rows.h"

enum {
    LEASE_MS = 9000, // a second less than the database gives
    KEEP_UP_MS = 1000,

    DEADLOCK_RETRIES = 5,
};

#define TIME_LIMITS                                                                                \
    "SET statement_timeout = '4s'; SET lock_timeout = '3s'; "                                      \
    "SET idle_in_transaction_session_timeout = '5s'"

typedef struct {
    Store store;
    PostgresSettings settings;
    Postgres db;
    Lease lease;
    int64_t number_floor;
    int64_t kept_up_ms;
    int64_t clock_ms;        // the shared one, as last heard
    Buffer other_catalog_in; // likewise
    bool is_broken;
} PostgresStore;

static void take_lease(void *context, const Slice *columns) {
    PostgresStore *self = context;
    self->lease.world = big_of(columns[0]);
    self->lease.fence = big_of(columns[1]);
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
    job->total = self->lease.world ? self->lease.world : OPEN_STANDS_BY;
    job->clock_ms = self->clock_ms;
    job->number_floor = self->number_floor;
    return self->lease.world ||
           fail(&job->problem, "another node serves the world %s", self->settings.world);
}

static bool try_commit(PostgresStore *self, StoreJob *job) {
    Parameters parameters = lease_parameters(self->lease);
    rows_put_patches(&parameters, self->lease.world, buffer_slice(&job->input));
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

static void take_upkeep(void *context, const Slice *columns) {
    PostgresStore *self = context;
    self->clock_ms = big_of(columns[0]);
    self->other_catalog_in.size = 0;
    buffer_append(&self->other_catalog_in, columns[1]);
}

static bool poll_notes(PostgresStore *self, StoreJob *job) {
    Parameters parameters = lease_parameters(self->lease);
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
        parameters = lease_parameters(self->lease);
    }
    job->clock_ms = MAX_OF(job->clock_ms, self->clock_ms);
    buffer_append(&job->other_catalog_in, buffer_slice(&self->other_catalog_in));
    return postgres_run(&self->db, "SELECT * FROM coffer_poll($1, $2)", &parameters, take_cell, job,
                        &job->problem);
}

static void load_all(Store *store, StoreJob *const *jobs, size_t count) {
    PostgresStore *self = (PostgresStore *)store;
    reads_run(&self->db, self->lease, jobs, count);
}

static void run(Store *store, StoreJob *job) {
    static bool (*const JOBS[])(PostgresStore *, StoreJob *) = {
        [JOB_COMMIT] = commit, [JOB_OPEN] = open_store, [JOB_POLL] = poll_notes};
    PostgresStore *self = (PostgresStore *)store;
    if (self->is_broken) {
        job->failed = !fail(&job->problem, "an earlier statement failed");
        return;
    }
    if (job_lane(job->kind) != LANE_WRITING) {
        reads_run(&self->db, self->lease, &job, 1);
        return;
    }
    job->failed = !JOBS[job->kind](self, job);
    if (job->failed && self->db.is_damaged) {
        cell_put(&job->damage, (Cell){slice_of(STRUCTURE_KEY)});
    }
    self->is_broken = job->failed;
}

static Store *open_reader(Store *store, Problem *problem) {
    (void)problem;
    const PostgresStore *self = (const PostgresStore *)store;
    return reads_open(self->settings.url, &self->lease);
}

static void close_store(Store *store) {
    PostgresStore *self = (PostgresStore *)store;
    if (self->lease.world && !self->db.is_lost) {
        Parameters parameters = lease_parameters(self->lease);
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
    *self = (PostgresStore){
        {run, close_store, STORED_FORMAT, .open_reader = open_reader, .load_all = load_all},
        settings};
    return &self->store;
}
