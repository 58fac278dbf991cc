#include "web/upgraded.h"

#include "stream/upgrade_key.h"

enum { PLAIN_READ_BYTES = 4096 }; // in one turn of the loop

static void on_ready(uv_poll_t *poll, int status, int events);

static void watch(WebConnection *connection) {
    bool has_output = connection->outbox.held || connection->awaits_writable ||
                      channel_wants_to_write(connection->channel);
    connection_watch(connection, UV_READABLE | (has_output ? UV_WRITABLE : 0), on_ready);
}

static void write_some(WebConnection *connection) {
    if (outbox_write(&connection->outbox, connection->channel) == CHANNEL_ENDED) {
        web_connection_drop(connection);
    }
}

static void pass_on(const WebConnection *connection, Slice input) {
    if (connection->link && input.size) {
        connection->server->site.sockets.received(connection->link, input);
    }
}

static void read_some(WebConnection *connection) {
    uint8_t bytes[CHANNEL_READ_BYTES];
    ssize_t size = channel_read(connection->channel, bytes,
                                connection->channel.tls ? sizeof bytes : PLAIN_READ_BYTES);
    if (size == CHANNEL_ENDED) {
        web_connection_close(connection);
    } else {
        pass_on(connection, (Slice){bytes, (size_t)size});
    }
}

static void on_ready(uv_poll_t *poll, int status, int events) {
    WebConnection *connection = poll->data;
    if (status < 0) {
        web_connection_close(connection);
        return;
    }
    if (events & UV_WRITABLE) {
        connection->awaits_writable = false;
        write_some(connection);
        if (connection->link && web_connection_is_drained(connection)) {
            connection->server->site.sockets.writable(connection->link);
        }
    }
    if (connection->standing == UPGRADED) {
        read_some(connection);
    }
    watch(connection);
}

bool web_connection_is_drained(const WebConnection *connection) {
    return connection->standing == UPGRADED && connection->outbox.held == 0;
}

void web_connection_write(WebConnection *connection, Buffer frames) {
    REQUIRE(web_connection_is_drained(connection));
    outbox_add(&connection->outbox, frames, 0);
    write_some(connection);
    watch(connection);
}

void web_connection_await_writable(WebConnection *connection) {
    connection->awaits_writable = true;
    watch(connection);
}

void connection_upgrade(WebConnection *connection, Slice key, Slice input) {
    REQUIRE(connection->outbox.held == 0);
    connection_set_standing(connection, UPGRADED);
    outbox_init(&connection->outbox, NULL); // the engine limits what a link leaves unread
    char accept[UPGRADE_ACCEPT_BYTES + 1];
    upgrade_key_accept(key, accept);
    Buffer response = {0};
    buffer_printf(&response,
                  "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                  "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                  accept);
    web_connection_write(connection, response);
    if (connection->standing == UPGRADED) {
        const WebSocketEvents *events = &connection->server->site.sockets;
        connection->link = events->opened(events->context, connection);
        pass_on(connection, input);
    }
}
