#include "postgres/setup.h"

#include "base/alloc.h"

static bool ask_backend(Postgres *db, int64_t *process, Problem *problem) {
    return postgres_ask(db, "SELECT pg_backend_pid()", process, problem);
}

// A second client takes a backend and keeps it. If backends are shared, it takes the one that this
// client has just had, or this client gets another next time.
static bool find_sharing(Postgres *db, const char *url, int64_t backend, bool *is_shared,
                         Problem *problem) {
    Postgres other = {.patience_ms = db->patience_ms};
    int64_t taken = 0;
    int64_t next = backend;
    bool is_found = postgres_connect(&other, url, problem) &&
                    postgres_execute(&other, "BEGIN", problem) &&
                    ask_backend(&other, &taken, problem) &&
                    (taken == backend || ask_backend(db, &next, problem));
    postgres_execute(&other, "ROLLBACK", &(Problem){0});
    postgres_close(&other);
    *is_shared = taken == backend || next != backend;
    return is_found;
}

// This comes before any setting is made, which such a pooler would pass on to its other clients.
static SetupOutcome check_pooler(Postgres *db, const char *url, Problem *problem) {
    int64_t backend = 0;
    bool is_shared = false;
    // Only something in between tells a client another number than its backend's.
    if (!ask_backend(db, &backend, problem) ||
        (backend != PQbackendPID(db->link) &&
         !find_sharing(db, url, backend, &is_shared, problem))) {
        return SETUP_FAILED_FOR_NOW;
    }
    if (is_shared) {
        fail(problem, "--database leads to a pooler in transaction mode, but leases need a "
                      "connection of their own; connect straight to the primary");
        return SETUP_REFUSED;
    }
    return SETUP_DONE;
}

typedef struct {
    int count;
    Buffer names; // quoted, with commas between
} Schemas;

static void take_schema(void *context, const Slice *columns) {
    Schemas *schemas = context;
    buffer_printf(&schemas->names, "%s%.*s", schemas->count++ ? ", " : "", SLICE_ARGS(columns[0]));
}

// The first schema of the search path can change at any time: by default, it is one with the role's
// name as soon as someone makes that. So the tables are looked for all along the path.
static SetupOutcome pin_schema(Postgres *db, Problem *problem) {
    Schemas found = {0};
    SetupOutcome outcome = SETUP_FAILED_FOR_NOW;
    bool is_read = postgres_run(
        db,
        "SELECT quote_ident(schemaname) FROM pg_tables WHERE tablename = 'coffer_format' "
        "AND schemaname = ANY (current_schemas(false)) ORDER BY 1",
        NULL, take_schema, &found, problem);
    if (is_read && found.count > 1) {
        fail(problem,
             "the schemas %s each have Coffer's tables; choose one with "
             "?options=-csearch_path%%3DNAME in the URL",
             buffer_text(&found.names));
        outcome = SETUP_REFUSED;
    } else if (is_read) {
        Parameters name = {0};
        parameter_bytes(&name, buffer_slice(&found.names));
        bool is_pinned = postgres_run(db,
                                      "SELECT set_config('search_path', coalesce(nullif($1, ''), "
                                      "quote_ident(current_schema()), ''), false)",
                                      &name, NULL, NULL, problem);
        outcome = is_pinned ? SETUP_DONE : SETUP_FAILED_FOR_NOW;
    }
    buffer_free(&found.names);
    return outcome;
}

SetupOutcome setup_connect(Postgres *db, const char *url, Problem *problem) {
    // Every statement has an index to go by, whatever the planner makes of a table that is still
    // small. A commit must wait for the disk and for any synchronous standby, and say if it has
    // not.
    static const char SETTINGS[] =
        "SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; "
        "SET enable_bitmapscan = off; SET jit = off; SET client_min_messages = warning; "
        "SET default_transaction_isolation = 'read committed'; "
        "SELECT set_config('synchronous_commit', 'on', false) "
        "WHERE current_setting('synchronous_commit') IN ('off', 'local')";
    if (!postgres_connect(db, url, problem)) {
        return SETUP_FAILED_FOR_NOW;
    }
    SetupOutcome outcome = check_pooler(db, url, problem);
    if (outcome != SETUP_DONE) {
        return outcome;
    }
    if (!postgres_execute(db, SETTINGS, problem)) {
        return SETUP_FAILED_FOR_NOW;
    }
    return pin_schema(db, problem);
}

SetupOutcome setup_check_for_serving(Postgres *db, Problem *problem) {
    int64_t may_terminate = 0;
    int64_t has_checksums = 0;
    if (!postgres_ask(db,
                      "SELECT count(*) FROM pg_proc WHERE proname = 'pg_terminate_backend' "
                      "AND has_function_privilege(oid, 'execute')",
                      &may_terminate, problem) ||
        !postgres_ask(db, "SELECT (current_setting('data_checksums') = 'on')::int", &has_checksums,
                      problem)) {
        return SETUP_FAILED_FOR_NOW;
    }
    if (!may_terminate) {
        fail(problem, "this role may not call pg_terminate_backend, which a node needs to fence "
                      "off a frozen one; GRANT EXECUTE ON FUNCTION pg_terminate_backend TO it");
        return SETUP_REFUSED;
    }
    *problem = (Problem){0};
    if (!has_checksums) {
        fail(problem, "the database has no data checksums, so it cannot notice a damaged page; "
                      "see pg_checksums");
    }
    return SETUP_DONE;
}
