#include "test_site.h"

#include "base/text.h"
#include "test_server.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>

typedef enum { ECHO_BODY, WAIT, LARGE, STREAM } Job;

typedef struct {
    TestSite *site;
    Job job;
    size_t size;
    WebConnection *connection;
} Handler;

struct TestSite {
    uv_loop_t loop;
    uv_async_t stop;
    pthread_t thread;
    WebServer *server;
    int64_t connection_count;
    LIST(Handler *) received;
    atomic_int handlers;
    bool is_answering; // inside a call from which `gone` must not come
};

Buffer test_site_pattern(size_t size) {
    Buffer pattern = {0};
    uint8_t *bytes = buffer_extend(&pattern, size);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)('a' + i % 23);
    }
    return pattern;
}

static void respond(WebConnection *connection, Slice body) {
    WebResponse response = {WEB_OK};
    buffer_append(&response.body, body);
    web_respond(connection, &response);
    buffer_free(&response.body);
}

static void on_received(void *context, WebConnection *connection, Slice body) {
    Handler *handler = context;
    REQUIRE(handler->connection == NULL);
    handler->connection = connection;
    LIST_ADD(handler->site->received, handler);
    Buffer pattern = test_site_pattern(handler->size);
    handler->site->is_answering = true;
    if (handler->job == ECHO_BODY || handler->job == LARGE) {
        respond(connection, handler->job == LARGE ? buffer_slice(&pattern) : body);
    } else if (handler->job == STREAM) {
        web_stream_open(connection, &(WebResponse){WEB_OK, "text/event-stream"});
        web_stream_write(connection, buffer_slice(&pattern));
    }
    handler->site->is_answering = false;
    buffer_free(&pattern);
}

// Each call must be harmless on a request that it does not suit.
static void release(const Handler *handler) {
    respond(handler->connection, slice_of("released"));
    web_stream_open(handler->connection, &(WebResponse){WEB_OK});
    web_stream_write(handler->connection, slice_of("end"));
    web_stream_close(handler->connection);
}

static void on_gone(void *context) {
    Handler *handler = context;
    TestSite *site = handler->site;
    REQUIRE(!site->is_answering);
    if (handler->connection) {
        release(handler);
    }
    LIST_REMOVE_VALUE(site->received, handler);
    free(handler);
    site->handlers--;
}

static void admit(TestSite *site, Job job, const WebRequest *request, WebResponse *response) {
    int64_t size = 0;
    REQUIRE(request->parameter_count == 0 || text_to_int(request->parameters[0].name, &size));
    Handler *handler = NEW(Handler);
    *handler = (Handler){site, job, (size_t)size};
    site->handlers++;
    response->status = WEB_LATER;
    response->later = (WebHandler){handler, TEST_BODY_BYTES_MAX, on_received, on_gone};
}

static void describe(const WebRequest *request, Buffer *out) {
    buffer_printf(out, "%.*s", SLICE_ARGS(request->path));
    for (size_t i = 0; i < request->parameter_count; i++) {
        const WebParameter *parameter = &request->parameters[i];
        buffer_printf(out, "\n<%.*s> <%.*s>", SLICE_ARGS(parameter->name),
                      SLICE_ARGS(parameter->value));
    }
    if (request->has_idempotency_key) {
        buffer_printf(out, "\nkey <%.*s>", SLICE_ARGS(request->idempotency_key));
    }
    const Slice others[] = {request->host, request->origin, request->authorization,
                            request->content_type, request->last_event_id};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (others[i].size) {
            buffer_printf(out, "\n%zu <%.*s>", i, SLICE_ARGS(others[i]));
        }
    }
}

static void answer(void *context, const WebRequest *request, WebResponse *response) {
    static const char *const JOBS[] = {"/echo", "/wait", "/large", "/stream"};
    TestSite *site = context;
    for (Job job = ECHO_BODY; job <= STREAM; job++) {
        if (slice_is(request->path, JOBS[job])) {
            admit(site, job, request, response);
            return;
        }
    }
    response->status = request->wants_websocket ? WEB_UPGRADE : WEB_OK;
    if (slice_is(request->path, "/release")) {
        site->is_answering = true;
        LIST_EACH (i, site->received) {
            release(site->received.at[i]);
        }
        site->is_answering = false;
    } else if (slice_is(request->path, "/delivered")) {
        REQUIRE(site->received.count > 0);
        buffer_printf(&response->body, "%" PRIu64,
                      web_stream_delivered(site->received.at[0]->connection));
    } else {
        describe(request, &response->body);
    }
}

static void refuse(void *context, WebStatus status, const char *cause, WebResponse *response) {
    (void)context;
    response->status = status;
    buffer_printf(&response->body, "refused: %s", cause);
}

// A WebSocket is opened, and no more: without a link, the server reports nothing else of it.
static void *on_opened(void *context, WebConnection *connection) {
    (void)context;
    (void)connection;
    return NULL;
}

static void on_stop(uv_async_t *stop) {
    TestSite *site = stop->data;
    web_server_close(site->server);
    REQUIRE(site->handlers == 0);
    uv_close((uv_handle_t *)stop, NULL);
}

static void *run(void *loop) {
    uv_run(loop, UV_RUN_DEFAULT);
    return NULL;
}

static WebLimits with_wide_limits(WebLimits limits) {
    int64_t *const numbers[] = {&limits.connections, &limits.visitors,      &limits.admitted,
                                &limits.visit_ms,    &limits.visit_safe_ms, &limits.sender_ms,
                                &limits.reader_ms,   &limits.idle_ms};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        *numbers[i] = *numbers[i] ? *numbers[i] : 10 * TEST_PATIENCE_MS;
    }
    limits.body_bytes = limits.body_bytes ? limits.body_bytes : SIZE_MAX;
    limits.unsent_bytes = limits.unsent_bytes ? limits.unsent_bytes : SIZE_MAX;
    return limits;
}

TestSite *test_site_start(WebLimits limits) {
    TestSite *site = NEW(TestSite);
    WebSite settings = {.limits = with_wide_limits(limits),
                        .connection_count = &site->connection_count,
                        .context = site,
                        .answer = answer,
                        .refuse = refuse,
                        .socket_path = "/socket",
                        .sockets.opened = on_opened};
    Problem problem;
    REQUIRE(web_address_parse("127.0.0.1:0", &settings.address, &problem));
    uv_loop_init(&site->loop);
    uv_async_init(&site->loop, &site->stop, on_stop);
    site->stop.data = site;
    site->server = web_server_open(&site->loop, settings, &problem);
    REQUIRE(site->server && pthread_create(&site->thread, NULL, run, &site->loop) == 0);
    return site;
}

void test_site_stop(TestSite *site) {
    uv_async_send(&site->stop);
    pthread_join(site->thread, NULL);
    web_server_destroy(site->server);
    REQUIRE(site->connection_count == 0 && uv_loop_close(&site->loop) == 0);
    free(site->received.at);
    free(site);
}

uint16_t test_site_port(const TestSite *site) {
    return web_address_port(web_server_address(site->server));
}

void test_site_await_handlers(const TestSite *site, int count) {
    for (int64_t started_ms = test_now_ms(); site->handlers != count;) {
        test_keep_waiting(started_ms, "handlers to come or go");
    }
}
