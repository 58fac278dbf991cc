#include "format.h"

#include "text.h"

#include <inttypes.h>

enum { FORMAT = 1 };

static const uint8_t SCHEMA[] = {
#include "schema.inc"
    0};

static void take_number(void *number, const Slice *columns) {
    text_to_int(columns[0], number);
}

// 0 for a database without one.
static bool read_version(Postgres *db, int64_t *version, Problem *problem) {
    *version = 0;
    return postgres_run(db,
                        "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND "
                        "tablename = 'coffer_format'",
                        NULL, take_number, version, problem) &&
           (*version == 0 || postgres_run(db, "SELECT version FROM coffer_format", NULL,
                                          take_number, version, problem));
}

static bool create(Postgres *db, int64_t *version, Problem *problem) {
    return postgres_run(db,
                        "BEGIN; SELECT pg_advisory_xact_lock(hashtext('coffer_format ' || "
                        "current_schema()))",
                        NULL, NULL, NULL, problem) &&
           read_version(db, version, problem) &&
           (*version || postgres_run(db, (const char *)SCHEMA, NULL, NULL, NULL, problem)) &&
           postgres_run(db, "COMMIT", NULL, NULL, NULL, problem) &&
           read_version(db, version, problem);
}

FormatState format_check(Postgres *db, bool creates, Problem *problem) {
    int64_t version = 0;
    if (!read_version(db, &version, problem) ||
        (version == 0 && creates && !create(db, &version, problem))) {
        return FORMAT_UNKNOWN;
    }
    if (version > FORMAT) {
        fail(problem,
             "the database has format %" PRId64 ", from a newer Coffer; this one reads up to %d",
             version, FORMAT);
    } else if (version < 1) {
        fail(problem, "the database has nothing of Coffer's");
    }
    return version == FORMAT ? FORMAT_READY : FORMAT_REFUSED;
}
