#include "postgres/reads.h"

#include "base/alloc.h"
#include "postgres/rows.h"
#include "postgres/setup.h"
#include "store/cells.h"

Parameters lease_parameters(Lease lease) {
    Parameters parameters = {0};
    parameter_int(&parameters, lease.world, 4);
    parameter_int(&parameters, lease.fence, 8);
    return parameters;
}

typedef struct {
    StoreJob *const *jobs;
    size_t count;
} Loads;

// A row's first column is the place of its load, from 1.
static StoreJob *job_of(const Loads *loads, const Slice *columns) {
    int64_t place = big_of(columns[0]);
    REQUIRE(place >= 1 && (size_t)place <= loads->count);
    return loads->jobs[place - 1];
}

static void take_holder(void *loads, const Slice *columns) {
    StoreJob *job = job_of(loads, columns);
    buffer_append(&job->held_by, columns[1]);
    job->is_declined = big_of(columns[2]);
}

static void take_cell(void *loads, const Slice *columns) {
    cell_put(&job_of(loads, columns)->cells, (Cell){columns[1], columns[2]});
}

// Apart from the cells, so that a node which freezes while it reads those has no lock.
static bool claim(Postgres *db, Lease lease, Loads *loads, Problem *problem) {
    bool is_any_shared = false;
    for (size_t i = 0; i < loads->count; i++) {
        is_any_shared |= key_is_shared(buffer_slice(&loads->jobs[i]->input));
    }
    if (!is_any_shared) {
        return true;
    }
    Parameters parameters = lease_parameters(lease);
    Buffer *places = parameter_array(&parameters, OF_INTEGER);
    Buffer *keys = parameter_array(&parameters, OF_BYTES);
    Buffer *wants = parameter_array(&parameters, OF_INTEGER);
    for (size_t i = 0; i < loads->count; i++) {
        const StoreJob *job = loads->jobs[i];
        if (key_is_shared(buffer_slice(&job->input))) {
            array_add_int(places, (int64_t)i + 1, 4);
            array_add_bytes(keys, buffer_slice(&job->input));
            array_add_int(wants, job->want, 4);
        }
    }
    return postgres_run(db, "SELECT * FROM coffer_claim_all($1, $2, $3, $4, $5)", &parameters,
                        take_holder, loads, problem);
}

static bool read_cells(Postgres *db, Lease lease, Loads *loads, Problem *problem) {
    Parameters parameters = {0};
    Buffer *worlds = parameter_array(&parameters, OF_INTEGER);
    Buffer *keys = parameter_array(&parameters, OF_BYTES);
    for (size_t i = 0; i < loads->count; i++) {
        Slice key = buffer_slice(&loads->jobs[i]->input);
        array_add_int(worlds, key_is_shared(key) ? 0 : lease.world, 4);
        array_add_bytes(keys, key);
    }
    return postgres_run(db,
                        "SELECT k.place, c.* FROM unnest($1::integer[], $2::bytea[]) WITH "
                        "ORDINALITY k (world, key, place), "
                        "LATERAL (SELECT name, value FROM coffer_cell WHERE world = k.world AND "
                        "key = k.key ORDER BY 1) c",
                        &parameters, take_cell, loads, problem);
}

static bool try_loads(Postgres *db, Lease lease, Loads loads) {
    for (size_t i = 0; i < loads.count; i++) {
        StoreJob *job = loads.jobs[i];
        job->cells.size = job->held_by.size = job->damage.size = 0;
        job->is_declined = false;
    }
    Problem problem = {0};
    bool is_read = claim(db, lease, &loads, &problem) && read_cells(db, lease, &loads, &problem);
    for (size_t i = 0; i < loads.count; i++) {
        StoreJob *job = loads.jobs[i];
        job->failed = !is_read;
        job->problem = problem;
        if (job->failed && db->is_damaged) {
            cell_put(&job->damage, (Cell){buffer_slice(&job->input)});
        }
    }
    return is_read;
}

void reads_run(Postgres *db, Lease lease, StoreJob *const *jobs, size_t count) {
    if (jobs[0]->kind == JOB_SCAN) {
        REQUIRE(count == 1);
        jobs[0]->failed = !rows_scan(db, lease.world, jobs[0]);
        if (jobs[0]->failed && db->is_damaged) {
            cell_put(&jobs[0]->damage, (Cell){slice_of(STRUCTURE_KEY)});
        }
        return;
    }
    if (!try_loads(db, lease, (Loads){jobs, count}) && db->is_damaged && count > 1) {
        for (size_t i = 0; i < count; i++) { // so that only the damaged ones fail
            try_loads(db, lease, (Loads){jobs + i, 1});
        }
    }
}

typedef struct {
    Store store;
    const char *url;
    const Lease *lease;
    Postgres db;
    atomic_bool is_abandoned;
} PostgresReader;

// A read may take as long as rows keep coming, since nothing that matters waits for it.
static bool connect_if_need_be(PostgresReader *self, Problem *problem) {
    if (postgres_is_connected(&self->db)) {
        return true;
    }
    postgres_close(&self->db);
    self->db.patience_ms = PATIENCE_MS;
    self->db.is_abandoned = &self->is_abandoned;
    bool is_connected =
        setup_connect(&self->db, self->url, problem) == SETUP_DONE &&
        postgres_execute(&self->db, "SET statement_timeout = 0; SET lock_timeout = '3s'", problem);
    self->db.is_lost = !is_connected;
    return is_connected;
}

static void load_all(Store *store, StoreJob *const *jobs, size_t count) {
    PostgresReader *self = (PostgresReader *)store;
    Problem problem;
    if (connect_if_need_be(self, &problem)) {
        reads_run(&self->db, *self->lease, jobs, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        jobs[i]->failed = !fail(&jobs[i]->problem, "%s", problem.text);
    }
}

static void run(Store *store, StoreJob *job) {
    load_all(store, &job, 1);
}

static void abandon(Store *store) {
    ((PostgresReader *)store)->is_abandoned = true;
}

static void close_reader(Store *store) {
    postgres_close(&((PostgresReader *)store)->db);
    free(store);
}

Store *reads_open(const char *url, const Lease *lease) {
    PostgresReader *self = NEW(PostgresReader);
    *self = (PostgresReader){
        {run, close_reader, STORED_FORMAT, .load_all = load_all, .abandon = abandon},
        url,
        lease,
        {.is_lost = true}};
    return &self->store;
}
