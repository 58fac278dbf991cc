#include "web/exchange.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "web/head.h"
#include "web/library.h"
#include "web/tcp.h"

#include <ctype.h>

enum {
    BODY_BYTES_A_MS = 8,          // the least pace
    SMALL_BODY_BYTES = 64 * 1024, // large ones cannot keep these out
    PEEK_BYTES = 64,
};

static const WebLimits *limits_of(const Exchange *exchange) {
    return &exchange->connection->server->site.limits;
}

static void enter(Exchange *exchange, Phase phase, int64_t patience_ms) {
    exchange->phase = phase;
    exchange->connection->deadline_ms = steady_ms() + patience_ms;
}

static void end_request(Exchange *exchange) {
    WebHandler handler = exchange->handler;
    exchange->handler = (WebHandler){0};
    if (handler.gone) {
        handler.gone(handler.context);
    }
    exchange->connection->server->body_bytes -= exchange->body.bytes.size;
    body_free(&exchange->body);
    buffer_free(&exchange->head);
    exchange->outbox.delivered = 0;
    exchange->wants_only_head = false;
}

static void take_body(Exchange *exchange, Slice input) {
    WebConnection *connection = exchange->connection;
    Body *body = &exchange->body;
    size_t had = body->bytes.size;
    body_take(body, &input);
    connection->server->body_bytes += body->bytes.size - had;
    int64_t earned_ms = (int64_t)(body->bytes.size - had) / BODY_BYTES_A_MS;
    connection->deadline_ms =
        MIN_OF(connection->deadline_ms + earned_ms, steady_ms() + limits_of(exchange)->sender_ms);
    if (body->stage == BODY_MALFORMED) {
        exchange_refuse(exchange, WEB_BAD_REQUEST,
                        "the body's chunks are malformed, or have a trailer");
    } else if (body->stage == BODY_TOO_LARGE) {
        char *cause = alloc_printf("the body may have %zu bytes at most", body->bytes_max);
        exchange_refuse(exchange, WEB_TOO_LARGE, cause);
        free(cause);
    } else if (body->bytes.size > SMALL_BODY_BYTES &&
               connection->server->body_bytes > limits_of(exchange)->body_bytes) {
        connection->server->body_bytes -= body->bytes.size; // at once, so that the others may go on
        body_free(body);
        exchange_refuse(exchange, WEB_UNAVAILABLE, "too many large bodies are under way");
    } else if (body->stage == BODY_WHOLE) {
        exchange->is_last |= input.size > 0; // a client that pipelines must send the rest again
        exchange->phase = AWAITING_ANSWER;
        connection->deadline_ms = 0;
        exchange->handler.received(exchange->handler.context, connection,
                                   buffer_slice(&body->bytes));
    }
}

static void admit(Exchange *exchange, const Head *head, Slice input) {
    if (!connection_admit(exchange->connection)) {
        exchange_refuse(exchange, WEB_UNAVAILABLE, "too many requests are under way");
        return;
    }
    size_t bytes_max = exchange->handler.body_bytes_max;
    exchange->body = head->is_chunked ? body_in_chunks(bytes_max)
                                      : body_of_length(head->content_length, bytes_max);
    enter(exchange, READING_BODY, limits_of(exchange)->sender_ms);
    take_body(exchange, input);
    if (exchange->phase == READING_BODY && head->expects_continue) {
        exchange_ask_for_body(exchange);
    }
}

// `input` is what has come after the head.
static void answer(Exchange *exchange, const Head *head, Slice input) {
    const WebSite *site = &exchange->connection->server->site;
    WebResponse response = {0};
    site->answer(site->context, &head->request, &response);
    if (response.status == WEB_LATER) {
        REQUIRE(response.later.received && response.later.gone);
        exchange->handler = response.later;
    }
    // The site may have written to other connections, at the cost of this one.
    if (exchange->phase != STOPPED && response.status == WEB_LATER) {
        admit(exchange, head, input);
    } else if (exchange->phase != STOPPED) {
        exchange->is_last |= exchange->connection->standing == VISITOR || head->is_chunked ||
                             head->content_length || input.size;
        exchange_respond(exchange, &response);
    }
    buffer_free(&response.body);
}

static void take_head(Exchange *exchange, Slice input) {
    Buffer *bytes = &exchange->head;
    size_t searched = bytes->size;
    buffer_append(bytes, input);
    size_t size = head_size(buffer_slice(bytes), searched);
    if (!isalpha(bytes->data[0]) && bytes->data[0] != '\r') {
        exchange_refuse(exchange, WEB_BAD_REQUEST, "the request line is malformed");
    } else if ((size ? size : bytes->size) > HEADER_BYTES_MAX) {
        exchange_refuse(exchange, WEB_HEADERS_TOO_LARGE,
                        "the target and the headers may have 8 KiB");
    } else if (size) {
        Head head;
        const char *fault = head_parse(bytes->data, size, &head);
        exchange->wants_only_head = head.request.method == WEB_HEAD;
        exchange->is_http_1_0 = head.is_http_1_0;
        exchange->is_last = head.is_last;
        if (fault) {
            exchange_refuse(exchange, WEB_BAD_REQUEST, fault);
        } else {
            answer(exchange, &head, slice_from(buffer_slice(bytes), size));
        }
    }
}

static void read_some(Exchange *exchange) {
    uint8_t bytes[CHANNEL_READ_BYTES];
    ssize_t size = channel_read(exchange->channel, bytes);
    if (size == CHANNEL_ENDED) {
        connection_close(exchange->connection);
    } else if (size && exchange->phase == READING_HEAD) {
        take_head(exchange, (Slice){bytes, (size_t)size});
    } else if (size && exchange->phase == READING_BODY) {
        take_body(exchange, (Slice){bytes, (size_t)size});
    }
}

typedef enum { FOR_SOCKET, FOR_SITE, TOO_SOON_TO_TELL } Destination;

static Destination destination_of(Slice start, const char *socket_path) {
    if (socket_path == NULL) {
        return FOR_SITE;
    }
    char wanted[PEEK_BYTES];
    size_t size = (size_t)snprintf(wanted, sizeof wanted, "GET %s", socket_path);
    REQUIRE(size < sizeof wanted);
    if (memcmp(start.data, wanted, MIN_OF(start.size, size)) != 0) {
        return FOR_SITE;
    }
    if (start.size <= size) {
        return TOO_SOON_TO_TELL;
    }
    return start.data[size] == ' ' || start.data[size] == '?' ? FOR_SOCKET : FOR_SITE;
}

// The exchange is then stopped, and its memory lasts until the end of this turn.
static void hand_over(Exchange *exchange) {
    WebConnection *connection = exchange->connection;
    exchange_destroy(exchange);
    if (connection->standing != VISITOR) {
        connection_set_standing(connection, VISITOR);
    }
    library_take_over(connection);
}

static void begin_request(Exchange *exchange) {
    WebConnection *connection = exchange->connection;
    if (connection->server->is_pausing && channel_is_shaking_hands(exchange->channel)) {
        return;
    }
    uint8_t start[PEEK_BYTES];
    ssize_t size = channel_peek(exchange->channel, start, sizeof start);
    if (size == 0) {
        return;
    }
    if (size == CHANNEL_ENDED || (size_t)size == exchange->peeked) { // woken by the end alone
        connection_close(connection);
        return;
    }
    Destination destination =
        destination_of((Slice){start, (size_t)size}, connection->server->site.socket_path);
    bool can_wait = destination == TOO_SOON_TO_TELL && exchange->channel.tls == NULL;
    if (can_wait || exchange->peeked) {
        exchange->peeked = can_wait ? (size_t)size : 0;
        tcp_wake_beyond(exchange->channel.socket, exchange->peeked);
    }
    if (can_wait) {
        return;
    }
    if (connection->standing == RESTING) {
        connection_set_standing(connection, RESTING); // it is no longer the first to give way
        connection->deadline_ms = steady_ms() + limits_of(exchange)->visit_ms;
    }
    if (destination == FOR_SITE) {
        exchange->phase = READING_HEAD;
        read_some(exchange);
    } else {
        hand_over(exchange);
    }
}

static void end_response(Exchange *exchange) {
    if (exchange->connection->standing != VISITOR) {
        connection_set_standing(exchange->connection, RESTING);
    }
    if (exchange->is_last) {
        channel_end_output(exchange->channel);
        enter(exchange, LINGERING, limits_of(exchange)->visit_ms);
    } else {
        enter(exchange, AWAITING_REQUEST, limits_of(exchange)->idle_ms);
    }
    end_request(exchange);
}

// While an answer is due, only the client's leaving is looked for. A next request waits its turn.
static void on_ready(uv_poll_t *poll, int status, int events) {
    Exchange *exchange = poll->data;
    bool is_waiting = exchange->phase == AWAITING_ANSWER || exchange->phase == WRITING_STREAM;
    if (status < 0 || (is_waiting && (events & UV_DISCONNECT))) {
        connection_close(exchange->connection);
        return;
    }
    exchange_write(exchange);
    if (exchange->phase == AWAITING_REQUEST) {
        begin_request(exchange);
    } else if (exchange->phase <= READING_BODY || exchange->phase == LINGERING) {
        read_some(exchange);
    }
    if (exchange->phase == WRITING_THE_REST && exchange->outbox.held == 0) {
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
    if (exchange->outbox.held ||
        (events == UV_READABLE && channel_wants_to_write(exchange->channel))) {
        events |= UV_WRITABLE;
    }
    if (events != exchange->events) {
        exchange->events = events;
        REQUIRE(uv_poll_start(&exchange->poll, events, on_ready) == 0);
    }
}

void exchange_start(WebConnection *connection) {
    Channel channel = library_channel(connection);
    Exchange *exchange = NEW(Exchange);
    *exchange = (Exchange){connection, channel, .poll.data = exchange};
    // It fails if the library still polls, as when the socket has not taken a handshake's start.
    if (uv_poll_init_socket(connection->server->patrol.loop, &exchange->poll, channel.socket) !=
        0) {
        free(exchange);
        web_connection_drop(connection);
        return;
    }
    connection->exchange = exchange;
    outbox_init(&exchange->outbox, &connection->server->unsent_bytes);
    exchange_watch(exchange);
}

void exchange_time_out(Exchange *exchange) {
    if (exchange->phase == READING_HEAD || exchange->phase == READING_BODY) {
        exchange->connection->deadline_ms = steady_ms() + limits_of(exchange)->visit_safe_ms;
        exchange_refuse(exchange, WEB_TOO_SLOW, "the request came too slowly");
    } else if (exchange->outbox.held) {
        web_connection_drop(exchange->connection);
    } else {
        connection_close(exchange->connection);
    }
}

static void free_exchange(uv_handle_t *poll) {
    free(poll->data);
}

void exchange_stop(Exchange *exchange) {
    if (exchange) {
        exchange->phase = STOPPED;
        uv_poll_stop(&exchange->poll);
        outbox_clear(&exchange->outbox);
    }
}

void exchange_destroy(Exchange *exchange) {
    if (exchange) {
        exchange_stop(exchange);
        end_request(exchange);
        exchange->connection->exchange = NULL;
        uv_close((uv_handle_t *)&exchange->poll, free_exchange);
    }
}
