#include "clock/clock.h"
#include "web/exchange.h"
#include "web/response.h"

// A visitor keeps the deadline of its visit, and one that owes a body the deadline for that.
static void await_reader(Exchange *exchange) {
    WebConnection *connection = exchange->connection;
    if (connection->standing != VISITOR && exchange->phase >= WRITING_STREAM) {
        int64_t patience_ms = connection->server->site.limits.reader_ms;
        bool is_idle = exchange->phase == WRITING_STREAM && connection->outbox.held == 0;
        connection->deadline_ms = is_idle ? 0 : steady_ms() + patience_ms;
    }
}

void exchange_write(Exchange *exchange) {
    ssize_t size = outbox_write(&exchange->connection->outbox, exchange->connection->channel);
    if (size == CHANNEL_ENDED) {
        web_connection_drop(exchange->connection);
    } else if (size) {
        await_reader(exchange);
    }
}

static WebConnection *furthest_behind(const WebServer *server) {
    WebConnection *found = NULL;
    size_t most = 0;
    for (Standing standing = VISITOR; standing <= RESTING; standing++) {
        WebConnection *connection = NULL;
        TAILQ_FOREACH (connection, &server->connections[standing], peers) {
            if (connection->outbox.held > most) {
                found = connection;
                most = connection->outbox.held;
            }
        }
    }
    REQUIRE(found != NULL);
    return found;
}

// Takes the buffer over. Afterwards the exchange may be stopped.
static void send_bytes(Exchange *exchange, Buffer bytes, size_t payload) {
    const WebServer *server = exchange->connection->server;
    bool was_drained = exchange->connection->outbox.held == 0;
    outbox_add(&exchange->connection->outbox, bytes, payload);
    if (was_drained) {
        await_reader(exchange);
        exchange_write(exchange);
    }
    while (server->unsent_bytes > server->site.limits.unsent_bytes) {
        web_connection_drop(furthest_behind(server));
    }
    exchange_watch(exchange);
}

static void send_text(Exchange *exchange, const char *text) {
    Buffer bytes = {0};
    buffer_append(&bytes, slice_of(text));
    send_bytes(exchange, bytes, 0);
}

static Buffer head_of(const Exchange *exchange, const WebResponse *response, Ending ending) {
    Buffer out = {0};
    int64_t idle_ms = exchange->connection->server->site.limits.idle_ms;
    response_put_head(&out, response, ending, exchange->is_last ? 0 : idle_ms);
    return out;
}

void exchange_ask_for_body(Exchange *exchange) {
    send_text(exchange, "HTTP/1.1 100 Continue\r\n\r\n");
}

void exchange_respond(Exchange *exchange, const WebResponse *response) {
    REQUIRE(exchange->phase <= AWAITING_ANSWER);
    Buffer out = head_of(exchange, response, ENDS_BY_LENGTH);
    if (!exchange->wants_only_head) {
        buffer_append(&out, buffer_slice(&response->body));
    }
    exchange->phase = WRITING_THE_REST;
    await_reader(exchange);
    send_bytes(exchange, out, 0);
}

void exchange_refuse(Exchange *exchange, WebStatus status, const char *cause) {
    WebResponse refusal = response_refusal(&exchange->connection->server->site, status, cause);
    exchange->is_last = true;
    exchange_respond(exchange, &refusal);
    buffer_free(&refusal.body);
}

void web_respond(WebConnection *connection, const WebResponse *response) {
    if (connection->exchange->phase == AWAITING_ANSWER) {
        exchange_respond(connection->exchange, response);
    }
}

void web_stream_open(WebConnection *connection, const WebResponse *head) {
    Exchange *exchange = connection->exchange;
    const WebServer *server = connection->server;
    if (exchange->phase != AWAITING_ANSWER) {
        return;
    }
    if (server->counts[STREAMING] >= server->site.limits.admitted / 2) {
        exchange_refuse(exchange, WEB_UNAVAILABLE, "too many streams are open");
        return;
    }
    connection_set_standing(connection, STREAMING);
    exchange->phase = exchange->wants_only_head ? WRITING_THE_REST : WRITING_STREAM;
    Ending ending = exchange->is_http_1_0 ? ENDS_BY_CLOSING : ENDS_BY_CHUNKS;
    send_bytes(exchange, head_of(exchange, head, ending), 0);
    await_reader(exchange);
}

void web_stream_write(WebConnection *connection, Slice bytes) {
    Exchange *exchange = connection->exchange;
    if (exchange->phase != WRITING_STREAM || bytes.size == 0) { // an empty chunk would end it
        return;
    }
    Buffer out = {0};
    if (exchange->is_http_1_0) {
        buffer_append(&out, bytes);
    } else {
        buffer_printf(&out, "%zx\r\n", bytes.size);
        buffer_append(&out, bytes);
        buffer_append(&out, slice_of("\r\n"));
    }
    send_bytes(exchange, out, bytes.size);
}

uint64_t web_stream_delivered(const WebConnection *connection) {
    return connection->outbox.delivered;
}

void web_stream_close(WebConnection *connection) {
    Exchange *exchange = connection->exchange;
    if (exchange->phase != WRITING_STREAM) {
        return;
    }
    exchange->phase = WRITING_THE_REST;
    await_reader(exchange);
    if (exchange->is_http_1_0) {
        exchange_watch(exchange);
    } else {
        send_text(exchange, "0\r\n\r\n");
    }
}
