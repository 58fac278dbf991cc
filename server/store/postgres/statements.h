// One connection to PostgreSQL. Values go both ways in binary, and no call waits for ever.
#ifndef COFFER_STATEMENTS_H
#define COFFER_STATEMENTS_H

#include "base/bytes.h"
#include "base/problem.h"

#include <libpq-fe.h>
#include <stdatomic.h>

enum { PARAMETERS_MAX = 11 };

typedef struct {
    PGconn *link;
    int64_t patience_ms;             // for each reply; 0 for no limit
    const atomic_bool *is_abandoned; // by another thread, so that no reply is awaited; may be NULL
    bool only_reads;                 // so a standby will do
    bool is_unreplicated; // the last statement committed, but gave up waiting for the standby
    bool is_lost;         // so the outcome of the last statement is unknown
    bool is_damaged;      // the last statement met a damaged page
    bool may_retry;       // the last statement lost a deadlock, and did nothing
} Postgres;

// All zeros is none.
typedef struct {
    Buffer at[PARAMETERS_MAX];
    int count;
} Parameters;

// PostgreSQL's numbers are big-endian.
int64_t big_of(Slice bytes);
void parameter_int(Parameters *parameters, int64_t value, size_t width);
void parameter_bytes(Parameters *parameters, Slice bytes);

typedef enum { OF_BYTES = 17, OF_BIGINT = 20, OF_INTEGER = 23 } ElementType;

// An array that then takes any number of elements.
Buffer *parameter_array(Parameters *parameters, ElementType type);
void array_add_bytes(Buffer *array, Slice bytes);
void array_add_int(Buffer *array, int64_t value, size_t width);

// Whether libpq can read it. The problem never quotes it, since it may hold a password.
bool postgres_check_url(const char *url, Problem *problem);
// `db` must stay where it is until it is closed.
bool postgres_connect(Postgres *db, const char *url, Problem *problem);
void postgres_close(Postgres *db);
// Between statements. It notices a connection that the database has ended meanwhile.
bool postgres_is_connected(Postgres *db);

typedef void RowVisitor(void *context, const Slice *columns);

// Runs one statement, and frees the parameters. Without parameters (NULL) it may be several, and
// its columns are text. `visit` may be NULL; a NULL value is empty.
bool postgres_run(Postgres *db, const char *sql, Parameters *parameters, RowVisitor *visit,
                  void *context, Problem *problem);
// The same without parameters: the first ignores any rows, and the second gives one whole number.
bool postgres_execute(Postgres *db, const char *sql, Problem *problem);
bool postgres_ask(Postgres *db, const char *sql, int64_t *number, Problem *problem);

#endif
