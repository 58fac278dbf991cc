// It accepts connections itself, and hands them to the library. The library's own listener accepts
// without pause, spins when descriptors run out, and cannot say why an address is unusable.
#include "web/web_server.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "web/frames.h"
#include "web/http.h"
#include "web/tcp.h"

#include <errno.h>
#include <libwebsockets.h>
#include <strings.h>
#include <sys/queue.h>
#include <unistd.h>

enum {
    ACCEPTS_IN_A_TURN = 16,
    HANDSHAKES_IN_A_TURN = 8, // of TLS, which take milliseconds each
    READ_BYTES = 4096,        // of one connection in one turn of the loop
    PATROL_MS = 100,
    GO_ON = 0, // what a callback tells the library
    CLOSE = -1,
};

struct WebConnection {
    WebServer *server;
    struct lws *wsi;
    void *link; // once it is upgraded
    int64_t accepted_ms;
    bool is_visitor;
    bool is_dropped;
    TAILQ_ENTRY(WebConnection) visitors;
};

struct WebServer {
    WebSite site;
    struct lws_context *context;
    struct lws_vhost *vhost;
    int socket;
    uv_poll_t listener; // stopped while there is no room
    uv_timer_t patrol;  // runs while there are visitors, or the listener is stopped
    TAILQ_HEAD(, WebConnection) visitors; // the oldest first
    int64_t visitor_count;
    int64_t connection_count;
    uint64_t turn_ms; // the loop's time at the last handshake
    int handshakes;   // at that time
    bool is_pausing;  // visitors are not read until the next patrol
    bool is_closed;
};

static void end_visit(WebConnection *connection) {
    if (connection->is_visitor) {
        TAILQ_REMOVE(&connection->server->visitors, connection, visitors);
        connection->server->visitor_count--;
        connection->is_visitor = false;
    }
}

int web_connection_socket(const WebConnection *connection) {
    return lws_get_socket_fd(connection->wsi);
}

bool web_connection_is_drained(const WebConnection *connection) {
    return !connection->is_dropped && !lws_partial_buffered(connection->wsi);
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

void web_connection_drop(WebConnection *connection) {
    end_visit(connection);
    if (!connection->is_dropped) {
        connection->is_dropped = true;
        tcp_abandon(web_connection_socket(connection));
        lws_set_timeout(connection->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
        // On libuv, the library looks at a new timeout only after some event.
        lws_cancel_service(connection->server->context);
    }
}

static bool drop_visitor_older_than(WebServer *server, int64_t age_ms) {
    WebConnection *oldest = TAILQ_FIRST(&server->visitors);
    if (oldest == NULL || steady_ms() - oldest->accepted_ms < age_ms) {
        return false;
    }
    web_connection_drop(oldest);
    return true;
}

static void on_newcomers(uv_poll_t *listener, int status, int events);

static void resume_accepting(WebServer *server) {
    if (!server->is_closed && !uv_is_active((uv_handle_t *)&server->listener)) {
        uv_poll_start(&server->listener, UV_READABLE, on_newcomers);
    }
}

static void set_pausing(WebServer *server, bool is_pausing) {
    if (server->is_pausing == is_pausing) {
        return;
    }
    server->is_pausing = is_pausing;
    WebConnection *visitor = NULL;
    TAILQ_FOREACH (visitor, &server->visitors, visitors) {
        lws_rx_flow_control(visitor->wsi, !is_pausing);
    }
}

static void on_patrol(uv_timer_t *timer) {
    WebServer *server = timer->data;
    set_pausing(server, false);
    while (drop_visitor_older_than(server, VISIT_MS_MAX)) {
    }
    resume_accepting(server);
    if (server->visitor_count == 0) {
        uv_timer_stop(timer);
    }
}

// Or else a thousand visitors who say hello at once would hold up every player for seconds.
// NOLINTNEXTLINE(readability-non-const-parameter): OpenSSL's type
static int on_handshake(SSL *connection, int *alert, void *context) {
    (void)connection;
    (void)alert;
    WebServer *server = context;
    uint64_t turn_ms = uv_now(server->patrol.loop);
    server->handshakes = turn_ms == server->turn_ms ? server->handshakes + 1 : 1;
    server->turn_ms = turn_ms;
    if (server->handshakes >= HANDSHAKES_IN_A_TURN) {
        set_pausing(server, true);
        uv_timer_start(&server->patrol, on_patrol, 0, PATROL_MS);
    }
    return SSL_CLIENT_HELLO_SUCCESS;
}

static void adopt(WebServer *server, int socket) {
    struct lws *wsi = lws_adopt_socket_vhost(server->vhost, socket); // closes it if it fails
    if (wsi == NULL) {
        return;
    }
    WebConnection *connection = NEW(WebConnection);
    *connection = (WebConnection){server, wsi, .accepted_ms = steady_ms(), .is_visitor = true};
    lws_set_opaque_user_data(wsi, connection);
    TAILQ_INSERT_TAIL(&server->visitors, connection, visitors);
    server->visitor_count++;
    server->connection_count++;
}

static bool has_room(const WebServer *server) {
    return server->visitor_count < server->site.visitors_max &&
           server->connection_count < server->site.connections_max;
}

static void on_newcomers(uv_poll_t *listener, int status, int events) {
    (void)status;
    (void)events;
    WebServer *server = listener->data;
    if (!uv_is_active((uv_handle_t *)&server->patrol)) {
        uv_timer_start(&server->patrol, on_patrol, PATROL_MS, PATROL_MS);
    }
    if (!has_room(server)) {
        drop_visitor_older_than(server, VISIT_MS_SAFE);
        uv_poll_stop(listener); // until a visit or a connection ends, or the next patrol
        return;
    }
    for (int i = 0; i < ACCEPTS_IN_A_TURN && has_room(server) && !server->is_pausing; i++) {
        int socket = accept(server->socket, NULL, NULL);
        if (socket < 0) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
                uv_poll_stop(listener);
            }
            return;
        }
        adopt(server, socket);
    }
}

static void forget(WebConnection *connection) {
    WebServer *server = connection->server;
    if (connection->link && !server->is_closed) {
        server->site.sockets.gone(connection->link);
    }
    end_visit(connection);
    server->connection_count--;
    free(connection);
    resume_accepting(server);
}

static int on_visitor_event(WebConnection *connection, enum lws_callback_reasons reason,
                            const char *in) {
    WebServer *server = connection->server;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        http_serve(connection->wsi, &server->site, false);
        return CLOSE;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: // an offer of HTTP/2 is answered in HTTP/1
        return http_serve(connection->wsi, &server->site, strcasecmp(in, "websocket") == 0) ? GO_ON
                                                                                            : CLOSE;
    case LWS_CALLBACK_RAW_ADOPT: // after CONNECT
        return CLOSE;
    case LWS_CALLBACK_ESTABLISHED:
        end_visit(connection);
        resume_accepting(server);
        connection->link = server->site.sockets.opened(server->site.sockets.context, connection);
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
        forget(connection);
        return GO_ON;
    }
    if (connection->is_dropped || connection->server->is_closed) {
        return CLOSE;
    }
    return connection->link ? on_socket_event(connection, reason, (Slice){in, size})
                            : on_visitor_event(connection, reason, in);
}

static bool start_library(WebServer *server, uv_loop_t *loop) {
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
    server->vhost = lws_create_vhost(server->context, &info);
    REQUIRE(server->vhost != NULL);
    return true;
}

WebServer *web_server_open(uv_loop_t *loop, WebSite site, Problem *problem) {
    int socket = tcp_listen(&site.address, problem);
    if (socket < 0) {
        return NULL;
    }
    WebServer *server = NEW(WebServer);
    *server = (WebServer){site, .socket = socket, .listener.data = server, .patrol.data = server};
    TAILQ_INIT(&server->visitors);
    if (!start_library(server, loop)) {
        fail(problem, "libwebsockets cannot start; it needs its plug-in for libuv, which Debian "
                      "has in libwebsockets-evlib-uv");
        close(socket);
        free(server);
        return NULL;
    }
    uv_timer_init(loop, &server->patrol);
    uv_poll_init_socket(loop, &server->listener, socket);
    resume_accepting(server);
    return server;
}

const WebAddress *web_server_address(const WebServer *server) {
    return &server->site.address;
}

// On a loop that is not its own, the library is destroyed in two calls: one to close its handles,
// and one to free its memory.
void web_server_close(WebServer *server) {
    if (server) {
        server->is_closed = true;
        uv_close((uv_handle_t *)&server->listener, NULL);
        uv_close((uv_handle_t *)&server->patrol, NULL);
        close(server->socket);
        lws_context_destroy(server->context);
    }
}

void web_server_destroy(WebServer *server) {
    if (server) {
        REQUIRE(server->connection_count == 0);
        lws_context_destroy(server->context);
        free(server);
    }
}
