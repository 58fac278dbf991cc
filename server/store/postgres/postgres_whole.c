#include "postgres/postgres_whole.h"

#include "base/alloc.h"
#include "base/map.h"
#include "postgres/format.h"
#include "postgres/rows.h"

enum { FILL_BYTES = 256 * 1024 };

// A document that the source knows to be damaged must not read as sound here, where rows have no
// checksums. No reader accepts a cell of this name.
#define DAMAGED_CELL "\1damaged"

typedef struct {
    Store store;
    Postgres *db;
} WholeStore;

static bool apply(Postgres *db, const StoreJob *commit, Problem *problem) {
    Parameters parameters = {0};
    rows_put_patches(&parameters, MAX_OF(commit->world_number, 1), buffer_slice(&commit->input));
    parameter_int(&parameters, commit->clock_ms, 8);
    parameter_int(&parameters, commit->number_floor, 8);
    return postgres_run(
        db,
        "WITH clock AS (UPDATE coffer_clock SET ms = greatest(ms, $8), "
        "number_floor = greatest(number_floor, $9) WHERE ms < $8 OR number_floor < $9) "
        "SELECT coffer_apply($1, $2, $3, $4, $5, $6, $7)",
        &parameters, NULL, NULL, problem);
}

static void run(Store *store, StoreJob *job) {
    Postgres *db = ((WholeStore *)store)->db;
    REQUIRE(job->kind == JOB_COMMIT || job->kind == JOB_SCAN);
    job->failed = job->kind == JOB_SCAN ? !rows_scan(db, 0, job) : !apply(db, job, &job->problem);
}

static void close_inspected(Store *store) {
    WholeStore *self = (WholeStore *)store;
    postgres_close(self->db);
    free(self->db);
    free(self);
}

static bool connect_to(Postgres *db, const char *url, Problem *problem) {
    return postgres_check_url(url, problem) && setup_connect(db, url, problem) == SETUP_DONE;
}

static bool check_has_tables(int64_t format, Problem *problem) {
    return format > 0 || fail(problem, "the database has nothing of Coffer's");
}

Store *postgres_inspect(const char *url, Problem *problem) {
    WholeStore *self = NEW(WholeStore);
    *self = (WholeStore){{run, close_inspected}, NEW(Postgres)};
    self->db->only_reads = true;
    if (connect_to(self->db, url, problem) &&
        postgres_execute(
            self->db, "SET statement_timeout = 0; BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
            problem) &&
        format_read(self->db, &self->store.format, problem) == SETUP_DONE &&
        check_has_tables(self->store.format, problem)) {
        return &self->store;
    }
    close_inspected(&self->store);
    return NULL;
}

static void take_text(void *text, const Slice *columns) {
    buffer_append(text, columns[0]);
}

// A node that has lost its connection can save nothing more, whatever is left of its lease. The
// lock keeps any other from taking one.
static bool shut_nodes_out(Postgres *db, Problem *problem) {
    Buffer served = {0};
    bool is_done =
        postgres_execute(db, "LOCK coffer_world IN EXCLUSIVE MODE", problem) &&
        postgres_run(
            db,
            "SELECT min(name) FROM coffer_world w WHERE lease_ends > clock_timestamp() AND EXISTS ("
            "SELECT FROM pg_stat_activity a WHERE a.pid = w.backend "
            "AND coalesce(a.backend_start = w.backend_start, true))",
            NULL, take_text, &served, problem) &&
        (served.size == 0 || fail(problem, "the world %s is being served; stop every node first",
                                  buffer_text(&served))) &&
        postgres_execute(db,
                         "UPDATE coffer_world SET fence = fence + 1, lease_ends = '-infinity'; "
                         "DELETE FROM coffer_hold",
                         problem);
    buffer_free(&served);
    return is_done;
}

static bool edit_and_commit(Postgres *db, int64_t format, Editor editor, Problem *problem) {
    WholeStore store = {{run, .format = format}, db};
    // The nodes' own wall clocks may differ, and this is to hold for all of them.
    if (!postgres_ask(db, "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint",
                      &store.store.last_served_ms, problem) ||
        !editor.run(editor.context, &store.store, problem)) {
        return false;
    }
    REQUIRE(store.store.format == STORED_FORMAT);
    return postgres_execute(db, "COMMIT", problem);
}

SetupOutcome postgres_make_current(Postgres *db, Editor upgrade, Problem *problem) {
    int64_t format = 0;
    SetupOutcome outcome = format_read(db, &format, problem);
    if (outcome != SETUP_DONE || format == STORED_FORMAT) {
        return outcome;
    }
    int64_t patience_ms = db->patience_ms;
    db->patience_ms = format ? 0 : patience_ms;
    outcome = format_begin_change(db, &format, problem);
    if (outcome == SETUP_DONE) {
        bool has_old_documents = format > 0 && format < STORED_FORMAT;
        bool is_done =
            has_old_documents
                ? (shut_nodes_out(db, problem) && edit_and_commit(db, format, upgrade, problem)) ||
                      fail(problem, "cannot upgrade it yet: %s", problem->text)
                : postgres_execute(db, "COMMIT", problem);
        outcome = is_done ? SETUP_DONE : SETUP_FAILED_FOR_NOW;
    }
    db->patience_ms = patience_ms;
    return outcome;
}

bool postgres_edit(const char *url, Editor editor, Problem *problem) {
    Postgres db = {0};
    int64_t format = 0;
    bool is_done = connect_to(&db, url, problem) &&
                   format_begin_change(&db, &format, problem) == SETUP_DONE &&
                   check_has_tables(format, problem) && shut_nodes_out(&db, problem) &&
                   edit_and_commit(&db, format, editor, problem);
    postgres_close(&db);
    return is_done;
}

typedef struct {
    StoreJob scan;
    Postgres *db;
    const char *only_world;
    int64_t fence; // above any that a node has had
    Map worlds;    // that have their row, by number
    int64_t world; // whose patches these are
    Patches patches;
    bool has_failed;
    Problem problem;
} Copy;

static void flush_patches(Copy *copy) {
    if (!copy->has_failed && copy->patches.bytes.size) {
        StoreJob commit = {JOB_COMMIT, .input = copy->patches.bytes, .world_number = copy->world};
        copy->has_failed = !apply(copy->db, &commit, &copy->problem);
    }
    copy->patches.bytes.size = copy->patches.last = 0;
}

static void turn_to_world(Copy *copy, int64_t number, const char *name) {
    if (number != copy->world) {
        flush_patches(copy);
        copy->world = number;
    }
    if (!copy->has_failed && !map_get(&copy->worlds, MAP_KEY(number))) {
        map_put(&copy->worlds, MAP_KEY(number), copy);
        Parameters row = {0};
        parameter_int(&row, number, 4);
        parameter_bytes(&row, slice_of(name));
        parameter_int(&row, copy->fence, 8);
        copy->has_failed = !postgres_run(
            copy->db, "INSERT INTO coffer_world (id, name, fence) VALUES ($1, $2, $3)", &row, NULL,
            NULL, &copy->problem);
    }
}

static void copy_document(StoreJob *job, Slice key, Slice cells) {
    Copy *copy = (Copy *)job;
    if (!key_is_shared(key)) {
        turn_to_world(copy, job->world ? job->world_number : 1,
                      job->world ? job->world : copy->only_world);
    }
    patches_set_all(&copy->patches, key, cells);
    if (copy->patches.bytes.size >= FILL_BYTES) {
        flush_patches(copy);
    }
}

static void copy_damaged(Copy *copy) {
    Cell damaged;
    for (Reader found = reader_of(buffer_slice(&copy->scan.damage)); cell_next(&found, &damaged);) {
        BackupWorld world;
        backup_key_strip(&damaged.name, &world);
        copy->scan.world = world.number ? world.name : NULL;
        copy->scan.world_number = world.number;
        Buffer cells = {0};
        cell_put(&cells, (Cell){slice_of(DAMAGED_CELL),
                                damaged.value.size ? damaged.value : slice_of("?")});
        if (!slice_is(damaged.name, STRUCTURE_KEY)) {
            copy_document(&copy->scan, damaged.name, buffer_slice(&cells));
        }
        buffer_free(&cells);
    }
    copy->scan.world = NULL;
}

static bool copy_all(Postgres *db, const Filling *filling, int64_t fence, Problem *problem) {
    Copy copy = {
        {JOB_SCAN, .range.is_everywhere = true, .visit = copy_document}, db, filling->world, fence};
    filling->source->run(filling->source, &copy.scan);
    copy_damaged(&copy);
    flush_patches(&copy);
    *problem = copy.scan.failed ? copy.scan.problem : copy.problem;
    buffer_free(&copy.patches.bytes);
    map_clear(&copy.worlds, NULL);
    store_job_release(&copy.scan);
    return !copy.scan.failed && !copy.has_failed;
}

// The old cells are not read, since their pages may be what is damaged.
static bool set_cells_aside(Postgres *db, Buffer *name, Problem *problem) {
    if (!postgres_run(
            db, "SELECT 'coffer_replaced_' || to_char(clock_timestamp(), 'YYYYMMDD_HH24MISS_MS')",
            NULL, take_text, name, problem)) {
        return false;
    }
    char *script =
        alloc_printf("ALTER TABLE coffer_cell RENAME TO %s; "
                     "CREATE TABLE coffer_cell (LIKE %s INCLUDING ALL) WITH (fillfactor = 80); "
                     "TRUNCATE coffer_world, coffer_catalog; UPDATE coffer_clock SET ms = 0",
                     buffer_text(name), buffer_text(name));
    bool is_done = postgres_execute(db, script, problem);
    free(script);
    return is_done;
}

static bool make_empty(Postgres *db, Filling *filling, Problem *problem) {
    int64_t is_used = 0;
    if (!postgres_ask(db, "SELECT (EXISTS (SELECT FROM coffer_world))::int", &is_used, problem)) {
        return false;
    }
    if (is_used && !filling->replaces) {
        return fail(problem, "the database is not empty");
    }
    return !is_used || set_cells_aside(db, &filling->kept_in, problem);
}

bool postgres_fill(const char *url, Filling *filling, Editor editor, Problem *problem) {
    Postgres db = {0};
    int64_t fence = 0;
    bool is_done =
        connect_to(&db, url, problem) &&
        format_begin_change(&db, &(int64_t){0}, problem) == SETUP_DONE &&
        shut_nodes_out(&db, problem) &&
        postgres_ask(&db, "SELECT coalesce(max(fence), 0) FROM coffer_world", &fence, problem) &&
        make_empty(&db, filling, problem) && copy_all(&db, filling, fence, problem) &&
        edit_and_commit(&db, filling->source->format, editor, problem);
    postgres_close(&db);
    return is_done;
}
