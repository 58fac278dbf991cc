#include "postgres/statements.h"

#include "base/alloc.h"
#include "base/text.h"
#include "clock/clock.h"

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

// libpq ends the password at the first / or @. The rest of one that has those would be taken for
// the host, the port or the database, which its errors quote.
static bool has_stray_at_sign(const char *url) {
    Slice rest = slice_of(url);
    if (!slice_strip(&rest, "postgresql://") && !slice_strip(&rest, "postgres://")) {
        return false;
    }
    const char *user = (const char *)rest.data;
    const char *end = user + strcspn(user, "@/");
    const char *host = *end == '@' ? end + 1 : user;
    // A parameter's value may have one, as in ?user=me@example.com.
    const char *query = strchr(host, '?');
    const char *value = query ? strchr(query, '=') : NULL;
    const char *stray = strchr(host, '@');
    return stray && (value == NULL || stray < value);
}

static bool has_numeric_port(const PQconninfoOption *options) {
    for (const PQconninfoOption *option = options; option->keyword; option++) {
        if (strcmp(option->keyword, "port") == 0 && option->val) {
            return option->val[strspn(option->val, "0123456789, ")] == '\0';
        }
    }
    return true;
}

bool postgres_check_url(const char *url, Problem *problem) {
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool is_clear = options && has_numeric_port(options) && !has_stray_at_sign(url);
    PQconninfoFree(options);
    return is_clear ||
           fail(problem, "--database takes a URL such as postgresql://USER:PASSWORD@HOST/NAME; in "
                         "the password, write / as %%2F, @ as %%40 and %% as %%25");
}

static bool fail_with(Problem *problem, const char *message) {
    return fail(problem, "%.*s", (int)strcspn(message, "\n"), message);
}

// A commit that is cancelled while it waits for a synchronous standby succeeds, with only this
// warning, and a failover would then lose it. The function's name is the same in every language.
static void take_notice(void *db, const PGresult *notice) {
    Slice source = slice_of(PQresultErrorField(notice, PG_DIAG_SOURCE_FUNCTION));
    ((Postgres *)db)->is_unreplicated |= slice_is(source, "SyncRepWaitForLSN");
}

bool postgres_connect(Postgres *db, const char *url, Problem *problem) {
    // The URL comes last, so that it can override these. The system's keepalives take two hours.
    const char *names[] = {"connect_timeout",      "keepalives_idle", "keepalives_interval",
                           "tcp_user_timeout",     "client_encoding", "fallback_application_name",
                           "target_session_attrs", "dbname",          NULL};
    const char *values[] = {
        "3", "5", "1", "8000", "UTF8", "cofferd", db->only_reads ? "any" : "read-write", url, NULL};
    db->link = PQconnectdbParams(names, values, true);
    PQsetNoticeReceiver(db->link, take_notice, db);
    db->is_lost = PQstatus(db->link) != CONNECTION_OK || PQsetnonblocking(db->link, true) != 0;
    return !db->is_lost || fail_with(problem, PQerrorMessage(db->link));
}

void postgres_close(Postgres *db) {
    PQfinish(db->link);
    *db = (Postgres){.is_lost = true};
}

bool postgres_is_connected(Postgres *db) {
    // The database's last words come first, and the end of the stream with the next read.
    for (int reads = 0; reads < 2 && !db->is_lost; reads++) {
        db->is_lost = !PQconsumeInput(db->link);
    }
    return !db->is_lost;
}

// Waits until PQgetResult will not.
static bool await_result(const Postgres *db, Problem *problem) {
    int64_t until_ms = db->patience_ms ? steady_ms() + db->patience_ms : INT64_MAX;
    for (int unsent; (unsent = PQflush(db->link)) || PQisBusy(db->link);) {
        int64_t left_ms = until_ms - steady_ms();
        if (left_ms <= 0 || (db->is_abandoned && *db->is_abandoned)) {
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
        Slice columns[COLUMNS_MAX] = {0};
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
    fail_with(problem, message ? message : PQerrorMessage(db->link));
    db->is_damaged = slice_is(state, "XX001") || slice_is(state, "XX002");
    if (db->is_damaged) {
        fail(problem, "%s; see \"A damaged page\" in the manual's worlds.md", problem->text);
    }
    return false;
}

bool postgres_run(Postgres *db, const char *sql, Parameters *parameters, RowVisitor *visit,
                  void *context, Problem *problem) {
    db->may_retry = db->is_unreplicated = db->is_damaged = false;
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
    if (db->is_unreplicated) {
        return fail(
            problem,
            "a commit was cancelled while it waited for the standby, so a failover could lose it");
    }
    return is_done && !db->is_lost;
}

bool postgres_execute(Postgres *db, const char *sql, Problem *problem) {
    return postgres_run(db, sql, NULL, NULL, NULL, problem);
}

static void take_number(void *number, const Slice *columns) {
    text_to_int(columns[0], number);
}

bool postgres_ask(Postgres *db, const char *sql, int64_t *number, Problem *problem) {
    *number = 0;
    return postgres_run(db, sql, NULL, take_number, number, problem);
}
