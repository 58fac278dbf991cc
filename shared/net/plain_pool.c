// The pool as one stock ENet host, which does its own I/O. It works wherever ENet does, and
// changes nothing for the rest of the process. It has at most ENet's 4,095 peers.
#include "base/alloc.h"
#include "net/host_pool.h"
#include "proto/wire_limits.h"

struct HostPool {
    ENetHost *host;
    LinkClock clock;
    PeerHandler *handle;
    void *context;
    bool is_marked;
};

static bool is_connect(const ENetHost *host) {
    enum { NO_PEER = ENET_PROTOCOL_MAXIMUM_PEER_ID };
    return host->receivedDataLength >= sizeof(ENetProtocolHeader) + sizeof(ENetProtocolConnect) &&
           ((host->receivedData[0] << 8 | host->receivedData[1]) & NO_PEER) == NO_PEER;
}

// One datagram takes a slot, so a half-open one gives way. Which one varies, so that a real
// handshake most likely outlasts a flood.
static int ENET_CALLBACK make_room_and_filter(ENetHost *host, ENetEvent *event) {
    if (is_connect(host) && !link_find_peer(host, ENET_PEER_STATE_DISCONNECTED, 0)) {
        ENetPeer *victim =
            link_find_peer(host, ENET_PEER_STATE_ACKNOWLEDGING_CONNECT, host->totalReceivedPackets);
        if (victim) {
            enet_peer_reset(victim);
        }
    }
    return link_filter(host, event);
}

HostPool *host_pool_create(ENetSocket socket, size_t peers, PeerHandler *handle, void *context) {
    ENetHost *host =
        link_host_create(MIN_OF(peers, ENET_PROTOCOL_MAXIMUM_PEER_ID), CLIENT_MESSAGE_BYTES_MAX);
    if (host == NULL) {
        enet_socket_destroy(socket);
        return NULL;
    }
    enet_socket_destroy(host->socket);
    host->socket = socket;
    host->intercept = make_room_and_filter;
    HostPool *pool = NEW(HostPool);
    *pool = (HostPool){host, .handle = handle, .context = context};
    return pool;
}

void host_pool_destroy(HostPool *pool) {
    enet_host_destroy(pool->host);
    free(pool);
}

size_t host_pool_slots(const HostPool *pool) {
    return pool->host->peerCount;
}

static void pass_on(void *context, const ENetEvent *event) {
    const HostPool *pool = context;
    pool->handle(pool->context, (size_t)(event->peer - pool->host->peers), event);
}

bool host_pool_read(HostPool *pool) {
    uint32_t before = pool->host->totalReceivedPackets;
    link_serve(pool->host, &pool->clock, pass_on, pool);
    bool has_read = pool->host->totalReceivedPackets != before;
    pool->is_marked |= has_read; // a service that ends at a connect has yet to acknowledge
    return has_read;
}

void host_pool_mark(HostPool *pool, size_t slot) {
    REQUIRE(slot < pool->host->peerCount);
    pool->is_marked = true;
}

void host_pool_flush(HostPool *pool) {
    if (pool->is_marked) {
        pool->is_marked = false;
        link_flush(pool->host, &pool->clock);
    }
}

int64_t host_pool_sweep(HostPool *pool, PeerVisitor *visit) {
    for (size_t i = 0; i < pool->host->peerCount; i++) {
        visit(pool->context, i, &pool->host->peers[i]);
    }
    host_pool_read(pool); // only a service resends
    for (size_t i = 0; i < pool->host->peerCount; i++) {
        if (pool->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) {
            return NET_SERVICE_MS;
        }
    }
    return 0;
}
