#include "web/library.h"

#include "web/frames.h"
#include "web/response.h"

#include <libwebsockets.h>
#include <strings.h>

enum {
    READ_BYTES = 4096, // of one WebSocket in one turn of the loop
    GO_ON = 0,         // what a callback tells the library
    CLOSE = -1,
};

int web_connection_socket(const WebConnection *connection) {
    return lws_get_socket_fd(connection->wsi);
}

bool web_connection_is_drained(const WebConnection *connection) {
    return connection->standing != LEAVING && !lws_partial_buffered(connection->wsi);
}

// The library's manual wants each write to wait for a callback, which costs four calls of
// epoll_ctl and a turn of the loop. Its code needs only that no earlier write is left over.
void web_connection_write(WebConnection *connection, Slice frames) {
    REQUIRE(web_connection_is_drained(connection));
    // A raw write neither changes the bytes nor needs room before them.
    if (lws_write(connection->wsi, (uint8_t *)frames.data, frames.size, LWS_WRITE_RAW) < 0) {
        web_connection_drop(connection);
    }
}

void web_connection_await_writable(WebConnection *connection) {
    lws_callback_on_writable(connection->wsi);
}

bool library_adopt(WebConnection *connection, int socket) {
    connection->wsi = lws_adopt_socket_vhost(connection->server->vhost, socket);
    if (connection->wsi == NULL) {
        return false;
    }
    lws_set_opaque_user_data(connection->wsi, connection);
    lws_set_timeout(connection->wsi, NO_PENDING_TIMEOUT, 0);
    lws_rx_flow_control(connection->wsi, 0);
    return true;
}

Channel library_channel(const WebConnection *connection) {
    return (Channel){web_connection_socket(connection), lws_get_ssl(connection->wsi)};
}

// A record of TLS that has been peeked at has left the socket, so no poll would report it. The
// library may need one call to learn that the handshake is done, and another to read.
void library_take_over(WebConnection *connection) {
    struct lws_context *context = connection->server->context;
    int socket = web_connection_socket(connection);
    lws_rx_flow_control(connection->wsi, 1);
    for (int i = 0; i < 2; i++) {
        const SSL *tls = lws_get_ssl(connection->wsi);
        if (tls && SSL_pending(tls)) {
            lws_service_fd(context, &(struct lws_pollfd){socket, LWS_POLLIN, LWS_POLLIN});
            lws_cancel_service(context); // for frames that have come with the request
        }
    }
}

void library_close(WebConnection *connection) {
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    // On libuv, the library looks at a new timeout only after some event.
    lws_cancel_service(connection->server->context);
}

// The library keeps what the socket does not take, and sends it before it closes.
static void write_last_response(struct lws *wsi, const WebResponse *response) {
    Buffer out = {0};
    buffer_extend(&out, LWS_PRE);
    response_put_head(&out, response, ENDS_BY_LENGTH, 0);
    buffer_append(&out, buffer_slice(&response->body));
    lws_write(wsi, out.data + LWS_PRE, out.size - LWS_PRE, LWS_WRITE_HTTP_FINAL);
    buffer_free(&out);
}

// Another path comes here only if TLS has split the request before they differ.
static int answer_at_socket_path(const WebConnection *connection, bool wants_websocket) {
    const WebSite *site = &connection->server->site;
    char path[HEADER_BYTES_MAX];
    char origin[HEADER_BYTES_MAX];
    if (lws_hdr_copy(connection->wsi, path, sizeof path, WSI_TOKEN_GET_URI) < 0 ||
        lws_hdr_copy(connection->wsi, origin, sizeof origin, WSI_TOKEN_ORIGIN) < 0) {
        return CLOSE;
    }
    WebResponse response = {0};
    if (strcmp(path, site->socket_path) == 0) {
        WebRequest request = {WEB_GET, slice_of(path), .origin = slice_of(origin),
                              .wants_websocket = wants_websocket};
        site->answer(site->context, &request, &response);
    } else {
        response = response_refusal(site, WEB_BAD_REQUEST, "send the request line in one piece");
    }
    if (response.status == WEB_UPGRADE) {
        REQUIRE(wants_websocket);
    } else {
        write_last_response(connection->wsi, &response);
    }
    buffer_free(&response.body);
    return response.status == WEB_UPGRADE ? GO_ON : CLOSE;
}

static int on_visitor_event(WebConnection *connection, enum lws_callback_reasons reason,
                            const char *in) {
    const WebSocketEvents *events = &connection->server->site.sockets;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return answer_at_socket_path(connection, false);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: // an offer of HTTP/2 is answered in HTTP/1
        return answer_at_socket_path(connection, strcasecmp(in, "websocket") == 0);
    case LWS_CALLBACK_RAW_ADOPT: // after CONNECT
        return CLOSE;
    case LWS_CALLBACK_ESTABLISHED:
        connection_set_standing(connection, UPGRADED);
        connection->link = events->opened(events->context, connection);
        return GO_ON;
    default:
        return GO_ON;
    }
}

static int on_socket_event(WebConnection *connection, enum lws_callback_reasons reason, Slice in) {
    const WebSocketEvents *events = &connection->server->site.sockets;
    struct lws *wsi = connection->wsi;
    switch (reason) {
    case LWS_CALLBACK_RECEIVE:
        events->received(connection->link, (WebPiece){in, lws_remaining_packet_payload(wsi),
                                                      lws_frame_is_binary(wsi) != 0,
                                                      lws_is_final_fragment(wsi) != 0});
        return GO_ON;
    case LWS_CALLBACK_RECEIVE_PONG:
        events->ponged(connection->link);
        return GO_ON;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        events->writable(connection->link);
        return GO_ON;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        return events->ending(connection->link) ? CLOSE : GO_ON;
    case LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL:
        events->ending(connection->link);
        return GO_ON;
    default:
        return GO_ON;
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): OpenSSL's type
static int on_handshake(SSL *connection, int *alert, void *server) {
    (void)connection;
    (void)alert;
    server_count_handshake(server);
    return SSL_CLIENT_HELLO_SUCCESS;
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    if (reason == LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS) {
        WebServer *server = lws_context_user(lws_get_context(wsi));
        tls_configure(server->site.tls, user);
        SSL_CTX_set_client_hello_cb(user, on_handshake, server);
        return GO_ON;
    }
    WebConnection *connection = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    if (connection == NULL) {
        return GO_ON;
    }
    if (reason == LWS_CALLBACK_WSI_DESTROY) {
        connection_forget(connection);
        return GO_ON;
    }
    if (connection->standing == LEAVING || connection->server->is_closed) {
        return CLOSE;
    }
    return connection->link ? on_socket_event(connection, reason, (Slice){in, size})
                            : on_visitor_event(connection, reason, in);
}

bool library_start(WebServer *server, uv_loop_t *loop) {
    static const struct lws_protocols PROTOCOLS[] = {
        // Only a protocol with data of its own is told that a connection has begun to close.
        {"coffer", on_event, .per_session_data_size = 1, .rx_buffer_size = READ_BYTES,
         .tx_packet_size = FRAMES_BYTES_MAX},
        {0},
    };
    // The library's own pings keep a timer for each connection, in a sorted list.
    static const lws_retry_bo_t NO_PINGS = {0};
    uint64_t tls_options =
        LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT | LWS_SERVER_OPTION_CREATE_VHOST_SSL_CTX;
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   (server->site.tls ? tls_options : 0),
        .foreign_loops = (void *[]){loop},
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = PROTOCOLS,
        .alpn = "http/1.1", // over its HTTP/2, browsers lose their WebSockets
        .max_http_header_data = HEADER_BYTES_MAX,
        // It would close a stream whose request it has waited for too long, by the wall clock.
        .timeout_secs_ah_idle = INT32_MAX - 3600,
        // On libuv, the rest of a TLS record that did not fit would wait for some other event.
        .pt_serv_buf_size = LWS_PRE + SSL3_RT_MAX_PLAIN_LENGTH,
        .retry_and_idle_policy = &NO_PINGS,
        .user = server,
    };
    lws_set_log_level(0, NULL); // any stranger can make it log errors
    server->context = lws_create_context(&info);
    if (server->context == NULL) {
        return false;
    }
    // It never dials. But it would make a context for that, and leak it if a second server has TLS.
    if (server->site.tls) {
        info.provided_client_ssl_ctx = server->client_tls = SSL_CTX_new(TLS_client_method());
        REQUIRE(server->client_tls != NULL);
    }
    server->vhost = lws_create_vhost(server->context, &info);
    REQUIRE(server->vhost != NULL);
    return true;
}

// On a loop that is not its own, the library is destroyed in two calls.
void library_stop(WebServer *server) {
    lws_context_destroy(server->context);
}

void library_destroy(WebServer *server) {
    lws_context_destroy(server->context);
    SSL_CTX_free(server->client_tls);
}
