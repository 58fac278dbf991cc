#include "relay.h"

#include "base/alloc.h"
#include "base/require.h"

#include <arpa/inet.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

struct Relay {
    int listener;
    uint16_t target_port;
    pthread_t thread;
    atomic_bool is_to_cut;
    atomic_bool is_stopping;
    atomic_int cuts;
};

static struct sockaddr_in loopback(uint16_t port) {
    return (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
}

static void carry(Relay *relay, int node, int database) {
    struct pollfd ends[] = {{node, POLLIN, 0}, {database, POLLIN, 0}};
    bool is_in_commit = false;
    while (!relay->is_stopping && poll(ends, 2, 20) >= 0) {
        for (int from = 0; from < 2; from++) {
            char bytes[16384];
            ssize_t size = ends[from].revents ? read(ends[from].fd, bytes, sizeof bytes) : 0;
            if (ends[from].revents && from == 1 && is_in_commit) {
                relay->is_to_cut = false;
                relay->cuts++;
                return;
            }
            if (ends[from].revents &&
                (size <= 0 || send(ends[!from].fd, bytes, (size_t)size, MSG_NOSIGNAL) != size)) {
                return;
            }
            is_in_commit |= relay->is_to_cut && size > 0 &&
                            memmem(bytes, (size_t)size, "coffer_commit", strlen("coffer_commit"));
        }
    }
}

static void *serve(void *context) {
    Relay *relay = context;
    while (!relay->is_stopping) {
        if (poll(&(struct pollfd){relay->listener, POLLIN, 0}, 1, 20) > 0) {
            int node = accept4(relay->listener, NULL, NULL, SOCK_CLOEXEC);
            int database = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
            struct sockaddr_in target = loopback(relay->target_port);
            if (connect(database, (struct sockaddr *)&target, sizeof target) == 0) {
                carry(relay, node, database);
            }
            close(node);
            close(database);
        }
    }
    return NULL;
}

Relay *relay_start(uint16_t target_port) {
    Relay *relay = NEW(Relay);
    relay->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    relay->target_port = target_port;
    struct sockaddr_in any_port = loopback(0);
    REQUIRE(bind(relay->listener, (struct sockaddr *)&any_port, sizeof any_port) == 0 &&
            listen(relay->listener, 8) == 0 &&
            pthread_create(&relay->thread, NULL, serve, relay) == 0);
    return relay;
}

uint16_t relay_port(const Relay *relay) {
    struct sockaddr_in bound = {0};
    REQUIRE(getsockname(relay->listener, (struct sockaddr *)&bound, &(socklen_t){sizeof bound}) ==
            0);
    return ntohs(bound.sin_port);
}

void relay_cut_in_a_commit(Relay *relay) {
    relay->is_to_cut = true;
}

int relay_cuts(const Relay *relay) {
    return relay->cuts;
}

void relay_stop(Relay *relay) {
    relay->is_stopping = true;
    pthread_join(relay->thread, NULL);
    close(relay->listener);
    free(relay);
}
