// The proxy for TCP. A stream cannot have holes, so it acts out what TCP makes of a bad network: a
// lost segment is sent again later, and holds up all that is behind it. Repeats change nothing.
// As over UDP, only an end that is still there sends again, so what a killed server lost is gone.
#include "base/bytes.h"
#include "loopback/loopback.h"
#include "rig/proxy_kind.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/queue.h>
#include <unistd.h>

enum { SEGMENT_BYTES = 1200, SEGMENTS_MAX = 16384, RESEND_MS = 40 };

typedef struct Segment {
    STAILQ_ENTRY(Segment) next;
    int64_t due_ms; // when it arrives or, if it is lost, when it is sent again
    bool is_lost;
    size_t size;
    size_t written;
    uint8_t bytes[SEGMENT_BYTES];
} Segment;

// One end of a connection, and what it has sent that the other has yet to get.
typedef struct {
    int socket; // the server's is -1 until the client's first segment arrives
    STAILQ_HEAD(, Segment) sent;
    size_t count;
    bool has_closed;
    bool is_abandoned; // it sends nothing again
    bool is_blocked;   // the other end's socket took no more
} End;

typedef struct {
    End client;
    End server;
} Connection;

typedef struct {
    Proxy proxy;
    LIST(Connection *) connections; // oldest first
} StreamProxy;

static void drop_first(End *end) {
    Segment *first = STAILQ_FIRST(&end->sent);
    STAILQ_REMOVE_HEAD(&end->sent, next);
    end->count--;
    free(first);
}

static void drop_all(End *end) {
    while (!STAILQ_EMPTY(&end->sent)) {
        drop_first(end);
    }
}

static void release_end(End *end) {
    drop_all(end);
    if (end->socket >= 0) {
        close(end->socket);
    }
}

static void connection_destroy(Connection *connection) {
    release_end(&connection->client);
    release_end(&connection->server);
    free(connection);
}

// Only the proxy may hold bytes back.
static int without_delay(int socket) {
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return socket;
}

static void accept_all(StreamProxy *self) {
    for (int socket; (socket = accept(self->proxy.front, NULL, NULL)) >= 0;) {
        fcntl(socket, F_SETFD, FD_CLOEXEC);
        fcntl(socket, F_SETFL, O_NONBLOCK);
        Connection *connection = NEW(Connection);
        *connection = (Connection){{without_delay(socket)}, {-1}};
        STAILQ_INIT(&connection->client.sent);
        STAILQ_INIT(&connection->server.sent);
        LIST_ADD(self->connections, connection);
    }
}

// A refusal shows as an error at the first read or write.
static void dial_server(const Proxy *proxy, End *server) {
    struct sockaddr_in to = loopback_address(proxy->server_port);
    server->socket = without_delay(loopback_socket(SOCK_STREAM, 0));
    server->has_closed =
        server->socket < 0 ||
        (connect(server->socket, (struct sockaddr *)&to, sizeof to) != 0 && errno != EINPROGRESS);
}

static void transmit(Proxy *proxy, Segment *segment) {
    segment->is_lost = proxy_draw_loss(proxy);
    segment->due_ms = proxy_draw_arrival_ms(proxy);
    // The sender learns of a loss only after the round trip.
    segment->due_ms += segment->is_lost ? proxy->faults.delay + RESEND_MS : 0;
}

static bool is_readable(const End *end) {
    return end->socket >= 0 && !end->has_closed && end->count < SEGMENTS_MAX;
}

static void receive_all(Proxy *proxy, End *end) {
    while (is_readable(end)) {
        Segment segment = {0};
        ssize_t size = recv(end->socket, segment.bytes, sizeof segment.bytes, 0);
        if (size <= 0) {
            end->has_closed = size == 0 || errno != EAGAIN;
            return;
        }
        segment.size = (size_t)size;
        transmit(proxy, &segment);
        Segment *kept = NEW(Segment);
        *kept = segment;
        STAILQ_INSERT_TAIL(&end->sent, kept, next);
        end->count++;
    }
}

// Returns false if the socket took only a part. What a closed one is sent counts as taken.
static bool deliver(const Proxy *proxy, Segment *segment, End *to) {
    if (to->socket < 0 && !to->has_closed) {
        dial_server(proxy, to);
    }
    size_t left = segment->size - segment->written;
    ssize_t size = send(to->socket, segment->bytes + segment->written, left, MSG_NOSIGNAL);
    if (size < 0) {
        return errno != EAGAIN;
    }
    segment->written += (size_t)size;
    return segment->written == segment->size;
}

// The first segment, unless nothing can happen to it.
static Segment *next_to_move(const Proxy *proxy, const End *from) {
    Segment *first = STAILQ_FIRST(&from->sent);
    bool is_stuck = first && first->is_lost && (proxy->faults.is_cut || from->is_abandoned);
    return is_stuck ? NULL : first;
}

static void pass_on(Proxy *proxy, End *from, End *to) {
    receive_all(proxy, from);
    from->is_blocked = false;
    while (!STAILQ_EMPTY(&from->sent) && !from->is_blocked) {
        Segment *first = STAILQ_FIRST(&from->sent);
        if (first->is_lost && from->has_closed) {
            drop_all(from);
        } else if (next_to_move(proxy, from) == NULL || first->due_ms > steady_ms()) {
            return;
        } else if (first->is_lost) {
            transmit(proxy, first);
        } else if (deliver(proxy, first, to)) {
            drop_first(from);
        } else {
            from->is_blocked = true;
        }
    }
}

static bool has_finished(const End *end) {
    return end->has_closed && STAILQ_EMPTY(&end->sent);
}

static void forward(Proxy *proxy) {
    StreamProxy *self = (StreamProxy *)proxy;
    accept_all(self);
    size_t kept = 0;
    LIST_EACH (i, self->connections) {
        Connection *connection = self->connections.at[i];
        pass_on(proxy, &connection->client, &connection->server);
        pass_on(proxy, &connection->server, &connection->client);
        // Through a cut, one end cannot learn that the other has closed.
        if (!proxy->faults.is_cut &&
            (has_finished(&connection->client) || has_finished(&connection->server))) {
            connection_destroy(connection);
        } else {
            self->connections.at[kept++] = connection;
        }
    }
    self->connections.count = kept;
}

static void watch_end(const Proxy *proxy, const End *end, PollSet *set) {
    poll_set_file(set, is_readable(end) ? end->socket : -1);
    const Segment *next = next_to_move(proxy, end);
    if (next) {
        poll_set_until(set, end->is_blocked ? steady_ms() + 1 : next->due_ms);
    }
}

static void watch(const Proxy *proxy, PollSet *set) {
    const StreamProxy *self = (const StreamProxy *)proxy;
    LIST_EACH (i, self->connections) {
        watch_end(proxy, &self->connections.at[i]->client, set);
        watch_end(proxy, &self->connections.at[i]->server, set);
    }
}

static void lose_sent(End *end) {
    Segment *segment = NULL;
    STAILQ_FOREACH (segment, &end->sent, next) {
        segment->is_lost = true;
    }
}

static void lose_all(Proxy *proxy) {
    StreamProxy *self = (StreamProxy *)proxy;
    LIST_EACH (i, self->connections) {
        lose_sent(&self->connections.at[i]->client);
        lose_sent(&self->connections.at[i]->server);
    }
}

static void abandon(Proxy *proxy) {
    StreamProxy *self = (StreamProxy *)proxy;
    if (self->connections.count) {
        self->connections.at[self->connections.count - 1]->client.is_abandoned = true;
    }
}

static void release(Proxy *proxy) {
    StreamProxy *self = (StreamProxy *)proxy;
    LIST_EACH (i, self->connections) {
        connection_destroy(self->connections.at[i]);
    }
    free(self->connections.at);
}

Proxy *stream_proxy_create(uint16_t server_port, uint64_t seed, Problem *problem) {
    static const ProxyKind KIND = {SOCK_STREAM, forward, watch, lose_all, abandon, release};
    Proxy *proxy = proxy_create(&KIND, sizeof(StreamProxy), server_port, seed, problem);
    if (proxy && listen(proxy->front, SOMAXCONN) != 0) {
        fail(problem, "the proxy cannot listen: %s", strerror(errno));
        proxy_destroy(proxy);
        return NULL;
    }
    return proxy;
}
