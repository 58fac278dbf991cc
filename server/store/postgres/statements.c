#include "statements.h"

#include "alloc.h"
#include "clock.h"

#include <poll.h>

enum { ARRAY_LENGTH_AT = 12, COLUMNS_MAX = 8 };

static void put_big(Buffer *out, int64_t value, size_t width) {
    while (width--) {
        buffer_put(out, (uint8_t)((uint64_t)value >> (8 * width)), 1);
    }
}

int64_t big_of(Slice bytes) {
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        value = value << 8 | bytes.data[i];
    }
    return (int64_t)value;
}

static Buffer *next_parameter(Parameters *parameters) {
    REQUIRE(parameters->count < PARAMETERS_MAX);
    return &parameters->at[parameters->count++];
}

void parameter_int(Parameters *parameters, int64_t value, size_t width) {
    put_big(next_parameter(parameters), value, width);
}

void parameter_bytes(Parameters *parameters, Slice bytes) {
    buffer_append(next_parameter(parameters), bytes);
}

Buffer *parameter_array(Parameters *parameters, ElementType type) {
    Buffer *array = next_parameter(parameters);
    const int64_t head[] = {1, false, type, 0,
                            1}; // dimensions, has NULL, type, length, first index
    for (size_t i = 0; i < COUNT_OF(head); i++) {
        put_big(array, head[i], 4);
    }
    return array;
}

static void begin_element(Buffer *array, size_t size) {
    put_big(array, (int64_t)size, 4);
    for (size_t at = ARRAY_LENGTH_AT + 3; ++array->data[at] == 0;) {
        at--;
    }
}

void array_add_bytes(Buffer *array, Slice bytes) {
    begin_element(array, bytes.size);
    buffer_append(array, bytes);
}

void array_add_int(Buffer *array, int64_t value, size_t width) {
    begin_element(array, width);
    put_big(array, value, width);
}

bool postgres_check_url(const char *url, Problem *problem) {
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    PQconninfoFree(options);
    return options ||
           fail(problem, "--database takes a URL such as postgresql://USER:PASSWORD@HOST/NAME");
}

static bool fail_with(Problem *problem, const char *message) {
    return fail(problem, "%.*s", (int)strcspn(message, "\n"), message);
}

static void ignore_notice(void *context, const char *message) {
    (void)context;
    (void)message;
}

bool postgres_connect(Postgres *db, const char *url, Problem *problem) {
    // The URL comes last, so that it can override these. The system's keepalives take two hours.
    const char *names[] = {"connect_timeout",
                           "keepalives_idle",
                           "keepalives_interval",
                           "tcp_user_timeout",
                           "client_encoding",
                           "fallback_application_name",
                           "dbname",
                           NULL};
    const char *values[] = {"3", "5", "1", "8000", "UTF8", "cofferd", url, NULL};
    db->link = PQconnectdbParams(names, values, true);
    PQsetNoticeProcessor(db->link, ignore_notice, NULL);
    db->is_lost = PQstatus(db->link) != CONNECTION_OK || PQsetnonblocking(db->link, true) != 0;
    return !db->is_lost || fail_with(problem, PQerrorMessage(db->link));
}

void postgres_close(Postgres *db) {
    PQfinish(db->link);
    *db = (Postgres){.is_lost = true};
}

// Waits until PQgetResult will not.
static bool await_result(const Postgres *db, Problem *problem) {
    int64_t until_ms = db->patience_ms ? steady_ms() + db->patience_ms : INT64_MAX;
    for (int unsent; (unsent = PQflush(db->link)) || PQisBusy(db->link);) {
        int64_t left_ms = until_ms - steady_ms();
        if (left_ms <= 0) {
            return fail(problem, "the database does not answer");
        }
        poll(&(struct pollfd){PQsocket(db->link), unsent ? POLLIN | POLLOUT : POLLIN, 0}, 1,
             (int)MIN_OF(left_ms, 1000));
        if (unsent < 0 || !PQconsumeInput(db->link)) {
            return fail_with(problem, PQerrorMessage(db->link));
        }
    }
    return true;
}

static bool send_statement(const Postgres *db, const char *sql, Parameters *parameters) {
    if (parameters == NULL) {
        return PQsendQuery(db->link, sql);
    }
    const char *values[PARAMETERS_MAX];
    int sizes[PARAMETERS_MAX];
    int is_binary[PARAMETERS_MAX];
    for (int i = 0; i < parameters->count; i++) {
        values[i] = buffer_text(&parameters->at[i]);
        sizes[i] = (int)parameters->at[i].size;
        is_binary[i] = true;
    }
    return PQsendQueryParams(db->link, sql, parameters->count, NULL, values, sizes, is_binary,
                             true);
}

static bool take_result(Postgres *db, const PGresult *result, RowVisitor *visit, void *context,
                        Problem *problem) {
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_SINGLE_TUPLE && visit) {
        Slice columns[COLUMNS_MAX];
        for (int i = 0; i < MIN_OF(PQnfields(result), COLUMNS_MAX); i++) {
            columns[i] = (Slice){(const uint8_t *)PQgetvalue(result, 0, i),
                                 (size_t)PQgetlength(result, 0, i)};
        }
        visit(context, columns);
    }
    if (status == PGRES_SINGLE_TUPLE || status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK) {
        return true;
    }
    Slice state = slice_of(PQresultErrorField(result, PG_DIAG_SQLSTATE));
    db->may_retry = slice_is(state, "40P01") || slice_is(state, "40001");
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    return fail_with(problem, message ? message : PQerrorMessage(db->link));
}

bool postgres_run(Postgres *db, const char *sql, Parameters *parameters, RowVisitor *visit,
                  void *context, Problem *problem) {
    db->may_retry = false;
    db->is_lost =
        db->is_lost || !send_statement(db, sql, parameters) || !PQsetSingleRowMode(db->link);
    bool is_done = !db->is_lost || fail(problem, "the connection to the database is lost");
    for (PGresult *result; !db->is_lost && !(db->is_lost = !await_result(db, problem)) &&
                           (result = PQgetResult(db->link));) {
        is_done = is_done && take_result(db, result, visit, context, problem);
        PQclear(result);
    }
    db->is_lost |= PQstatus(db->link) != CONNECTION_OK;
    for (int i = 0; parameters && i < parameters->count; i++) {
        buffer_free(&parameters->at[i]);
    }
    return is_done && !db->is_lost;
}
