// The server that does nothing: stock ENet, answering each message with 256 bytes.
// Usage: bench_echo_server HOSTS PEERS. The hosts share one loopback port, which it prints.
#include "base/alloc.h"
#include "clock/clock.h"
#include "net/enet_link.h"

#include <poll.h>
#include <stdio.h>

enum { HOSTS_MAX = 64, ANSWER_BYTES = 256 };

static ENetHost *open_host(ENetAddress *address, size_t peers) {
    ENetHost *host = enet_host_create(NULL, peers, 1, 0, 0);
    REQUIRE(host &&
            setsockopt(host->socket, SOL_SOCKET, SO_REUSEPORT, &(int){1}, sizeof(int)) == 0 &&
            enet_socket_bind(host->socket, address) == 0 &&
            enet_socket_get_address(host->socket, address) == 0);
    link_enlarge_buffers(host->socket);
    return host;
}

// One service, then only what it has queued: each further one would look at every peer twice.
static void serve(ENetHost *host) {
    static const uint8_t ANSWER[ANSWER_BYTES];
    ENetEvent event = {0};
    host->recalculateBandwidthLimits = 0;
    for (int has_event = enet_host_service(host, &event, 0); has_event > 0;
         has_event = enet_host_check_events(host, &event)) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            link_tune(event.peer, 30000, 5000);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            enet_packet_destroy(event.packet);
            link_send(event.peer, SLICE_OF_ARRAY(ANSWER));
        }
    }
    enet_host_flush(host);
}

int main(int argc, char **argv) {
    size_t count = argc == 3 ? strtoul(argv[1], NULL, 10) : 0;
    REQUIRE(count > 0 && count <= HOSTS_MAX && enet_initialize() == 0);
    ENetAddress address = {ENET_HOST_TO_NET_32(0x7F000001), 0};
    ENetHost *hosts[HOSTS_MAX];
    struct pollfd sockets[HOSTS_MAX];
    int64_t served_ms[HOSTS_MAX] = {0};
    for (size_t i = 0; i < count; i++) {
        hosts[i] = open_host(&address, strtoul(argv[2], NULL, 10));
        sockets[i] = (struct pollfd){hosts[i]->socket, POLLIN, 0};
    }
    fprintf(stderr, "listening on 127.0.0.1:%u\n", address.port);
    while (poll(sockets, count, NET_SERVICE_MS) >= 0) {
        int64_t now_ms = steady_ms();
        for (size_t i = 0; i < count; i++) {
            if (sockets[i].revents || now_ms - served_ms[i] >= NET_SERVICE_MS) {
                served_ms[i] = now_ms;
                serve(hosts[i]);
            }
        }
    }
    return EXIT_FAILURE;
}
