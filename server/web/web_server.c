#include "web/web_server.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "web/exchange.h"
#include "web/tcp.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/ssl.h>
#include <unistd.h>

enum {
    ACCEPTS_IN_A_TURN = 16,
    HANDSHAKES_IN_A_TURN = 8, // of TLS, which take milliseconds each
    PATROL_MS = 100,
};

static void on_newcomers(uv_poll_t *listener, int status, int events);

static void resume_accepting(WebServer *server) {
    if (!server->is_closed && !uv_is_active((uv_handle_t *)&server->listener)) {
        uv_poll_start(&server->listener, UV_READABLE, on_newcomers);
    }
}

static void enlist(WebConnection *connection, Standing standing) {
    connection->standing = standing;
    connection->since_ms = steady_ms();
    TAILQ_INSERT_TAIL(&connection->server->connections[standing], connection, peers);
    connection->server->counts[standing]++;
}

static void delist(WebConnection *connection) {
    TAILQ_REMOVE(&connection->server->connections[connection->standing], connection, peers);
    connection->server->counts[connection->standing]--;
}

void connection_set_standing(WebConnection *connection, Standing standing) {
    REQUIRE(connection->standing != LEAVING);
    delist(connection);
    enlist(connection, standing);
    if (standing != LEAVING) { // one that leaves still has its descriptor
        resume_accepting(connection->server);
    }
}

void connection_watch(WebConnection *connection, int events, uv_poll_cb on_ready) {
    bool is_new = events != connection->events || on_ready != connection->on_ready;
    if (is_new && connection->standing != LEAVING) {
        connection->events = events;
        connection->on_ready = on_ready;
        REQUIRE(uv_poll_start(&connection->poll, events, on_ready) == 0);
    }
}

int web_connection_socket(const WebConnection *connection) {
    return connection->channel.socket;
}

static void on_closed(uv_handle_t *poll) {
    WebConnection *connection = poll->data;
    WebServer *server = connection->server;
    if (connection->link && !server->is_closed) {
        server->site.sockets.gone(connection->link);
    }
    exchange_end_request(connection->exchange);
    free(connection->exchange);
    channel_close(connection->channel);
    delist(connection);
    --*server->site.connection_count;
    free(connection);
    resume_accepting(server);
}

void web_connection_close(WebConnection *connection) {
    if (connection->standing != LEAVING) {
        connection_set_standing(connection, LEAVING);
        connection->exchange->phase = STOPPED;
        outbox_clear(&connection->outbox);
        uv_close((uv_handle_t *)&connection->poll, on_closed);
    }
}

void web_connection_drop(WebConnection *connection) {
    if (connection->standing != LEAVING) {
        tcp_abandon(connection->channel.socket);
        web_connection_close(connection);
    }
}

static bool close_longest_resting(WebServer *server) {
    WebConnection *oldest = TAILQ_FIRST(&server->connections[RESTING]);
    if (oldest) {
        web_connection_close(oldest);
    }
    return oldest != NULL;
}

static int64_t count_admitted(const WebServer *server) {
    return server->counts[SERVED] + server->counts[STREAMING] + server->counts[RESTING];
}

bool connection_admit(WebConnection *connection) {
    WebServer *server = connection->server;
    bool has_place = connection->standing == RESTING ||
                     count_admitted(server) < server->site.limits.admitted ||
                     close_longest_resting(server);
    if (has_place) {
        connection_set_standing(connection, SERVED);
    }
    return has_place;
}

// It only collects them, since ending one may close others.
static void end_the_overdue(WebServer *server) {
    int64_t now_ms = steady_ms();
    LIST(WebConnection *) overdue = {0};
    for (Standing standing = VISITOR; standing <= RESTING; standing++) {
        WebConnection *connection = NULL;
        TAILQ_FOREACH (connection, &server->connections[standing], peers) {
            if (connection->deadline_ms && now_ms >= connection->deadline_ms) {
                LIST_ADD(overdue, connection);
            }
        }
    }
    LIST_EACH (i, overdue) {
        if (overdue.at[i]->standing != LEAVING) {
            exchange_time_out(overdue.at[i]->exchange);
        }
    }
    free(overdue.at);
}

static void on_patrol(uv_timer_t *timer) {
    WebServer *server = timer->data;
    server->is_pausing = false;
    end_the_overdue(server);
    resume_accepting(server);
    if (server->counts[VISITOR] + count_admitted(server) == 0) {
        uv_timer_stop(timer);
    }
}

// Or else a thousand visitors who say hello at once would hold up every player for seconds.
// NOLINTNEXTLINE(readability-non-const-parameter): OpenSSL's type
static int count_handshake(SSL *tls, int *alert, void *context) {
    (void)tls;
    (void)alert;
    WebServer *server = context;
    uint64_t turn_ms = uv_now(server->patrol.loop);
    server->handshakes = turn_ms == server->turn_ms ? server->handshakes + 1 : 1;
    server->turn_ms = turn_ms;
    if (server->handshakes >= HANDSHAKES_IN_A_TURN) {
        server->is_pausing = true;
        uv_timer_start(&server->patrol, on_patrol, 0, PATROL_MS);
    }
    return SSL_CLIENT_HELLO_SUCCESS;
}

static void adopt(WebServer *server, int socket) {
    WebConnection *connection = NEW(WebConnection);
    *connection = (WebConnection){server,
                                  {socket},
                                  .poll.data = connection,
                                  .deadline_ms = steady_ms() + server->site.limits.visit_ms};
    // This also keeps the socket from blocking. It fails if the kernel is short of memory.
    if (uv_poll_init_socket(server->patrol.loop, &connection->poll, socket) != 0) {
        close(socket);
        free(connection);
        return;
    }
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    if (server->tls) {
        SSL *tls = connection->channel.tls = SSL_new(server->tls);
        REQUIRE(tls != NULL && SSL_set_fd(tls, socket) == 1);
        SSL_set_accept_state(tls);
    }
    outbox_init(&connection->outbox, &server->unsent_bytes);
    enlist(connection, VISITOR);
    ++*server->site.connection_count;
    exchange_start(connection);
}

static bool has_room(const WebServer *server) {
    return server->counts[VISITOR] < server->site.limits.visitors &&
           *server->site.connection_count < server->site.limits.connections;
}

static void make_room(WebServer *server) {
    const WebLimits *limits = &server->site.limits;
    WebConnection *oldest = TAILQ_FIRST(&server->connections[VISITOR]);
    if (oldest && steady_ms() - oldest->since_ms >= limits->visit_safe_ms) {
        web_connection_drop(oldest);
    } else if (server->counts[VISITOR] < limits->visitors && server->counts[LEAVING] == 0) {
        close_longest_resting(server);
    }
}

static void on_newcomers(uv_poll_t *listener, int status, int events) {
    (void)status;
    (void)events;
    WebServer *server = listener->data;
    if (!uv_is_active((uv_handle_t *)&server->patrol)) {
        uv_timer_start(&server->patrol, on_patrol, PATROL_MS, PATROL_MS);
    }
    if (!has_room(server)) {
        make_room(server);
        uv_poll_stop(listener); // until a visit or a connection ends, or the next patrol
        return;
    }
    for (int i = 0; i < ACCEPTS_IN_A_TURN && has_room(server); i++) {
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

WebServer *web_server_open(uv_loop_t *loop, WebSite site, Problem *problem) {
    int socket = tcp_listen(&site.address, problem);
    if (socket < 0) {
        return NULL;
    }
    WebServer *server = NEW(WebServer);
    *server = (WebServer){site, .socket = socket, .listener.data = server, .patrol.data = server};
    for (size_t i = 0; i < STANDING_COUNT; i++) {
        TAILQ_INIT(&server->connections[i]);
    }
    if (site.tls) {
        server->tls = tls_make_context(site.tls);
        SSL_CTX_set_client_hello_cb(server->tls, count_handshake, server);
    }
    uv_timer_init(loop, &server->patrol);
    uv_poll_init_socket(loop, &server->listener, socket);
    resume_accepting(server);
    return server;
}

const WebAddress *web_server_address(const WebServer *server) {
    return &server->site.address;
}

void web_server_close(WebServer *server) {
    if (server == NULL) {
        return;
    }
    server->is_closed = true;
    for (Standing standing = VISITOR; standing < LEAVING; standing++) {
        while (!TAILQ_EMPTY(&server->connections[standing])) {
            web_connection_close(TAILQ_FIRST(&server->connections[standing]));
        }
    }
    WebConnection *connection = NULL;
    TAILQ_FOREACH (connection, &server->connections[LEAVING], peers) {
        exchange_end_request(connection->exchange);
    }
    uv_close((uv_handle_t *)&server->listener, NULL);
    uv_close((uv_handle_t *)&server->patrol, NULL);
    close(server->socket);
}

void web_server_destroy(WebServer *server) {
    if (server) {
        REQUIRE(server->counts[LEAVING] == 0);
        SSL_CTX_free(server->tls);
        free(server);
    }
}
