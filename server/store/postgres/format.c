#include "postgres/format.h"

#include "store/store.h"

#include <inttypes.h>

static const char TABLES_1[] = {
#include "tables_1.inc"
    0};

static const char TABLES_2[] = {
#include "tables_2.inc"
    0};

static const char FUNCTIONS[] = {
#include "functions.inc"
    0};

SetupOutcome format_read(Postgres *db, int64_t *format, Problem *problem) {
    int64_t has_table = 0;
    *format = 0;
    if (!postgres_ask(db,
                      "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND "
                      "tablename = 'coffer_format'",
                      &has_table, problem) ||
        (has_table && !postgres_ask(db, "SELECT version FROM coffer_format", format, problem))) {
        return SETUP_FAILED_FOR_NOW;
    }
    if (*format > STORED_FORMAT) {
        fail(problem,
             "the database has format %" PRId64 ", from a newer Coffer; this one reads up to %d",
             *format, STORED_FORMAT);
        return SETUP_REFUSED;
    }
    return SETUP_DONE;
}

SetupOutcome format_begin_change(Postgres *db, int64_t *format, Problem *problem) {
    if (!postgres_execute(
            db,
            "BEGIN; SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0; "
            "SET LOCAL idle_in_transaction_session_timeout = 0; "
            "SELECT pg_advisory_xact_lock(hashtext('coffer_format ' || current_schema()))",
            problem)) {
        return SETUP_FAILED_FOR_NOW;
    }
    SetupOutcome outcome = format_read(db, format, problem);
    if (outcome != SETUP_DONE || *format == STORED_FORMAT) {
        return outcome;
    }
    bool is_changed = (*format >= 1 || postgres_execute(db, TABLES_1, problem)) &&
                      postgres_execute(db, TABLES_2, problem) &&
                      postgres_execute(db, FUNCTIONS, problem);
    return is_changed ? SETUP_DONE : SETUP_FAILED_FOR_NOW;
}
