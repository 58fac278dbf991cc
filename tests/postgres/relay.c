#include "relay.h"

#include "base/alloc.h"
#include "base/bytes.h"
#include "clock/clock.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#define COMMIT_MARK "coffer_commit"

enum { LINKS_MAX = 64, READ_BYTES = 65536, LONGEST_SLEEP_US = 20000 };

// What one read gave. An empty one stands for the end of the stream.
typedef struct Chunk {
    struct Chunk *next;
    int64_t due_us;
    size_t size;
    size_t sent;
    uint8_t bytes[];
} Chunk;

// One end of a connection, with what it has sent that is still on its way to the other.
typedef struct {
    int socket;
    Chunk *first;
    Chunk *last;
    bool has_ended;
} End;

typedef struct {
    End node;
    End database;
    bool has_committed;
    bool is_to_cut;
} Link;

struct Relay {
    int listener;
    uint16_t target_port;
    pthread_t thread;
    Link links[LINKS_MAX];
    size_t link_count;
    atomic_int one_way_us;
    atomic_bool holds_readers;
    atomic_bool is_to_cut;
    atomic_bool is_stopping;
    atomic_int cuts;
    atomic_llong reply_bytes;
};

static struct sockaddr_in loopback(uint16_t port) {
    return (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
}

static void drop_first_chunk(End *end) {
    Chunk *chunk = end->first;
    end->first = chunk->next;
    free(chunk);
}

static void close_end(End *end) {
    close(end->socket);
    while (end->first) {
        drop_first_chunk(end);
    }
}

static void close_link(Relay *relay, size_t index) {
    close_end(&relay->links[index].node);
    close_end(&relay->links[index].database);
    relay->links[index] = relay->links[--relay->link_count];
}

static End end_of(int socket) {
    // Nagle's algorithm would add a delay of its own.
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return (End){socket};
}

static void accept_link(Relay *relay) {
    REQUIRE(relay->link_count < LINKS_MAX);
    int node = accept4(relay->listener, NULL, NULL, SOCK_CLOEXEC);
    int database = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in target = loopback(relay->target_port);
    if (node >= 0 && connect(database, (struct sockaddr *)&target, sizeof target) == 0) {
        relay->links[relay->link_count++] = (Link){end_of(node), end_of(database)};
    } else {
        close(node);
        close(database);
    }
}

static const Chunk *take_in(const Relay *relay, End *from) {
    uint8_t bytes[READ_BYTES];
    ssize_t got = read(from->socket, bytes, sizeof bytes);
    size_t size = got > 0 ? (size_t)got : 0;
    Chunk *chunk = alloc_zeroed(1, sizeof(Chunk) + size);
    chunk->due_us = steady_us() + relay->one_way_us;
    chunk->size = size;
    memcpy(chunk->bytes, bytes, size);
    if (from->first) {
        from->last->next = chunk;
    } else {
        from->first = chunk;
    }
    from->last = chunk;
    from->has_ended = size == 0;
    return chunk;
}

// Sends what is due. Returns false once the connection is over.
static bool pass_on(End *from, const End *to) {
    while (from->first && from->first->due_us <= steady_us()) {
        Chunk *chunk = from->first;
        if (chunk->size == 0) {
            return false;
        }
        ssize_t sent = send(to->socket, chunk->bytes + chunk->sent, chunk->size - chunk->sent,
                            MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0) {
            return errno == EAGAIN;
        }
        chunk->sent += (size_t)sent;
        if (chunk->sent == chunk->size) {
            drop_first_chunk(from);
        }
    }
    return true;
}

static bool is_held(const Relay *relay, const Link *link) {
    return relay->holds_readers && !link->has_committed;
}

// Returns false once the connection is over.
static bool carry(Relay *relay, Link *link, bool node_has_sent, bool database_has_sent) {
    if (database_has_sent && link->is_to_cut) {
        relay->is_to_cut = false;
        relay->cuts++;
        return false;
    }
    if (database_has_sent) {
        relay->reply_bytes += (int64_t)take_in(relay, &link->database)->size;
    }
    if (node_has_sent) {
        const Chunk *chunk = take_in(relay, &link->node);
        if (memmem(chunk->bytes, chunk->size, COMMIT_MARK, strlen(COMMIT_MARK))) {
            link->has_committed = true;
            link->is_to_cut = relay->is_to_cut;
        }
    }
    return pass_on(&link->node, &link->database) &&
           (is_held(relay, link) || pass_on(&link->database, &link->node));
}

static struct pollfd watch(const End *end) {
    return (struct pollfd){end->has_ended ? -1 : end->socket, POLLIN, 0};
}

// A chunk that is overdue found its receiver full, and is tried again shortly.
static int64_t sleep_us_for(const End *end) {
    enum { RETRY_US = 50 };
    return end->first ? MAX_OF(end->first->due_us - steady_us(), RETRY_US) : LONGEST_SLEEP_US;
}

static void turn(Relay *relay) {
    struct pollfd watched[1 + 2 * LINKS_MAX] = {{relay->listener, POLLIN, 0}};
    int64_t sleep_us = LONGEST_SLEEP_US;
    for (size_t i = 0; i < relay->link_count; i++) {
        const Link *link = &relay->links[i];
        watched[1 + 2 * i] = watch(&link->node);
        watched[2 + 2 * i] = watch(&link->database);
        sleep_us = MIN_OF(sleep_us, sleep_us_for(&link->node));
        if (!is_held(relay, link)) {
            sleep_us = MIN_OF(sleep_us, sleep_us_for(&link->database));
        }
    }
    ppoll(watched, 1 + 2 * relay->link_count, &(struct timespec){0, sleep_us * 1000}, NULL);
    // Backwards, since the last link takes the place of one that closes.
    for (size_t i = relay->link_count; i-- > 0;) {
        if (!carry(relay, &relay->links[i], watched[1 + 2 * i].revents,
                   watched[2 + 2 * i].revents)) {
            close_link(relay, i);
        }
    }
    if (watched[0].revents) {
        accept_link(relay);
    }
}

static void *serve(void *context) {
    Relay *relay = context;
    while (!relay->is_stopping) {
        turn(relay);
    }
    while (relay->link_count) {
        close_link(relay, 0);
    }
    return NULL;
}

Relay *relay_start(uint16_t target_port) {
    Relay *relay = NEW(Relay);
    relay->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    relay->target_port = target_port;
    struct sockaddr_in any_port = loopback(0);
    REQUIRE(bind(relay->listener, (struct sockaddr *)&any_port, sizeof any_port) == 0 &&
            listen(relay->listener, LINKS_MAX) == 0 &&
            pthread_create(&relay->thread, NULL, serve, relay) == 0);
    return relay;
}

uint16_t relay_port(const Relay *relay) {
    struct sockaddr_in bound = {0};
    REQUIRE(getsockname(relay->listener, (struct sockaddr *)&bound, &(socklen_t){sizeof bound}) ==
            0);
    return ntohs(bound.sin_port);
}

void relay_stop(Relay *relay) {
    relay->is_stopping = true;
    pthread_join(relay->thread, NULL);
    close(relay->listener);
    free(relay);
}

void relay_set_round_trip(Relay *relay, int milliseconds) {
    relay->one_way_us = milliseconds * 1000 / 2;
}

void relay_hold_readers(Relay *relay, bool is_on) {
    relay->holds_readers = is_on;
}

int64_t relay_reply_bytes(const Relay *relay) {
    return relay->reply_bytes;
}

void relay_cut_in_a_commit(Relay *relay) {
    relay->is_to_cut = true;
}

int relay_cuts(const Relay *relay) {
    return relay->cuts;
}
