#include "web/exchange.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "stream/upgrade_key.h"
#include "web/upgraded.h"

enum {
    BODY_BYTES_A_MS = 8,          // the least pace
    SMALL_BODY_BYTES = 64 * 1024, // large ones cannot keep these out
};

static const WebLimits *limits_of(const Exchange *exchange) {
    return &exchange->connection->server->site.limits;
}

static void enter(Exchange *exchange, Phase phase, int64_t patience_ms) {
    exchange->phase = phase;
    exchange->connection->deadline_ms = steady_ms() + patience_ms;
}

static void free_request(Exchange *exchange) {
    if (exchange->request) {
        exchange->connection->server->body_bytes -= exchange->request->body.size;
        http_request_destroy(exchange->request);
        exchange->request = NULL;
    }
}

void exchange_end_request(Exchange *exchange) {
    WebHandler handler = exchange->handler;
    exchange->handler = (WebHandler){0};
    if (handler.gone) {
        handler.gone(handler.context);
    }
    free_request(exchange);
    exchange->connection->outbox.delivered = 0;
    exchange->wants_only_head = false;
}

static void take_body(Exchange *exchange, Slice input) {
    WebConnection *connection = exchange->connection;
    HttpRequest *request = exchange->request;
    size_t had = request->body.size;
    http_request_take(request, &input);
    connection->server->body_bytes += request->body.size - had;
    int64_t earned_ms = (int64_t)(request->body.size - had) / BODY_BYTES_A_MS;
    connection->deadline_ms =
        MIN_OF(connection->deadline_ms + earned_ms, steady_ms() + limits_of(exchange)->sender_ms);
    if (request->stage == REQUEST_REFUSED) {
        exchange_refuse(exchange, request->refusal, request->cause.text);
    } else if (request->body.size > SMALL_BODY_BYTES &&
               connection->server->body_bytes > limits_of(exchange)->body_bytes) {
        free_request(exchange); // at once, so that the others may go on
        exchange_refuse(exchange, WEB_UNAVAILABLE, "too many large bodies are under way");
    } else if (request->stage == REQUEST_WHOLE) {
        exchange->is_last |= input.size > 0; // a client that pipelines must send the rest again
        exchange->phase = AWAITING_ANSWER;
        connection->deadline_ms = 0;
        exchange->handler.received(exchange->handler.context, connection,
                                   buffer_slice(&request->body));
    }
}

static void admit(Exchange *exchange, Slice input) {
    if (!connection_admit(exchange->connection)) {
        exchange_refuse(exchange, WEB_UNAVAILABLE, "too many requests are under way");
        return;
    }
    http_request_expect_body(exchange->request, exchange->handler.body_bytes_max);
    enter(exchange, READING_BODY, limits_of(exchange)->sender_ms);
    take_body(exchange, input);
    if (exchange->phase == READING_BODY && exchange->request->expects_continue) {
        exchange_ask_for_body(exchange);
    }
}

static void upgrade(Exchange *exchange, Slice input) {
    const HttpRequest *request = exchange->request;
    if (request->socket_key.size != UPGRADE_KEY_BYTES || !slice_is(request->socket_version, "13") ||
        request->is_http_1_0 || request->has_body) {
        exchange_refuse(exchange, WEB_BAD_REQUEST,
                        "a WebSocket needs version 13, a key, no body, and HTTP 1.1");
        return;
    }
    exchange->phase = STOPPED;
    connection_upgrade(exchange->connection, request->socket_key, input);
    free_request(exchange);
}

// `input` is what has come after the head.
static void answer(Exchange *exchange, Slice input) {
    const WebSite *site = &exchange->connection->server->site;
    const HttpRequest *request = exchange->request;
    WebRequest head = request->head;
    if (request->offers_websocket && site->socket_path && slice_is(head.path, site->socket_path)) {
        head = (WebRequest){WEB_GET, head.path, .origin = head.origin, .wants_websocket = true};
    }
    WebResponse response = {0};
    site->answer(site->context, &head, &response);
    if (response.status == WEB_LATER) {
        REQUIRE(response.later.received && response.later.gone);
        exchange->handler = response.later;
    }
    if (exchange->phase == STOPPED) {
        // The site has written to other connections, at the cost of this one.
    } else if (response.status == WEB_LATER) {
        admit(exchange, input);
    } else if (response.status == WEB_UPGRADE) {
        REQUIRE(head.wants_websocket);
        upgrade(exchange, input);
    } else {
        exchange->is_last |=
            exchange->connection->standing == VISITOR || request->has_body || input.size;
        exchange_respond(exchange, &response);
    }
    buffer_free(&response.body);
}

static void take_head(Exchange *exchange, Slice input) {
    HttpRequest *request = exchange->request;
    http_request_take(request, &input);
    exchange->wants_only_head = request->head.method == WEB_HEAD;
    exchange->is_http_1_0 = request->is_http_1_0;
    exchange->is_last = request->is_last;
    if (request->stage == REQUEST_REFUSED) {
        exchange_refuse(exchange, request->refusal, request->cause.text);
    } else if (request->stage == REQUEST_HAS_HEAD) {
        answer(exchange, input);
    }
}

static void begin_request(Exchange *exchange) {
    WebConnection *connection = exchange->connection;
    if (connection->standing == RESTING) {
        connection_set_standing(connection, RESTING); // it is no longer the first to give way
        connection->deadline_ms = steady_ms() + limits_of(exchange)->visit_ms;
    }
    exchange->request = NEW(HttpRequest);
    exchange->phase = READING_HEAD;
}

static void read_some(Exchange *exchange) {
    WebConnection *connection = exchange->connection;
    if (connection->server->is_pausing && channel_is_shaking_hands(connection->channel)) {
        return;
    }
    uint8_t bytes[CHANNEL_READ_BYTES];
    ssize_t size = channel_read(connection->channel, bytes, sizeof bytes);
    if (size == CHANNEL_ENDED) {
        web_connection_close(connection);
        return;
    }
    if (size && exchange->phase == AWAITING_REQUEST) {
        begin_request(exchange);
    }
    if (size && exchange->phase == READING_HEAD) {
        take_head(exchange, (Slice){bytes, (size_t)size});
    } else if (size && exchange->phase == READING_BODY) {
        take_body(exchange, (Slice){bytes, (size_t)size});
    }
}

static void end_response(Exchange *exchange) {
    if (exchange->connection->standing != VISITOR) {
        connection_set_standing(exchange->connection, RESTING);
    }
    if (exchange->is_last) {
        channel_end_output(exchange->connection->channel);
        enter(exchange, LINGERING, limits_of(exchange)->visit_ms);
    } else {
        enter(exchange, AWAITING_REQUEST, limits_of(exchange)->idle_ms);
    }
    exchange_end_request(exchange);
}

// While an answer is due, only the client's leaving is looked for. A next request waits its turn.
static void on_ready(uv_poll_t *poll, int status, int events) {
    Exchange *exchange = ((WebConnection *)poll->data)->exchange;
    bool is_waiting = exchange->phase == AWAITING_ANSWER || exchange->phase == WRITING_STREAM;
    if (status < 0 || (is_waiting && (events & UV_DISCONNECT))) {
        web_connection_close(exchange->connection);
        return;
    }
    exchange_write(exchange);
    if (exchange->phase <= READING_BODY || exchange->phase == LINGERING) {
        read_some(exchange);
    }
    if (exchange->phase == WRITING_THE_REST && exchange->connection->outbox.held == 0) {
        end_response(exchange);
    }
    exchange_watch(exchange);
}

void exchange_watch(Exchange *exchange) {
    if (exchange->phase == STOPPED) {
        return;
    }
    int events = UV_READABLE;
    if (exchange->phase == AWAITING_ANSWER || exchange->phase == WRITING_STREAM) {
        events = UV_DISCONNECT;
    } else if (exchange->phase == WRITING_THE_REST) { // even if it is all written, to end it
        events = UV_WRITABLE;
    }
    if (exchange->connection->outbox.held ||
        (events == UV_READABLE && channel_wants_to_write(exchange->connection->channel))) {
        events |= UV_WRITABLE;
    }
    connection_watch(exchange->connection, events, on_ready);
}

void exchange_start(WebConnection *connection) {
    connection->exchange = NEW(Exchange);
    connection->exchange->connection = connection;
    exchange_watch(connection->exchange);
}

void exchange_time_out(Exchange *exchange) {
    if (exchange->phase == READING_HEAD || exchange->phase == READING_BODY) {
        exchange->connection->deadline_ms = steady_ms() + limits_of(exchange)->visit_safe_ms;
        exchange_refuse(exchange, WEB_TOO_SLOW, "the request came too slowly");
    } else if (exchange->connection->outbox.held) {
        web_connection_drop(exchange->connection);
    } else {
        web_connection_close(exchange->connection);
    }
}
