// The pool as one stock ENet host, which has at most 4,095 peers. It changes nothing for the rest
// of the process.
//
// ENet can neither tell which local address a datagram came to, nor send from one. So this file
// looks at each datagram before ENet reads it, and sends each in ENet's place. For that it decides
// what each call into the host gets to see:
//
//     to read   the socket, for one datagram, and no peer until then, so that it sends nothing
//     to send   one peer and no socket; the checksum hook, which gets each datagram, sends it
#include "base/alloc.h"
#include "net/host_pool.h"
#include "net/local_address.h"
#include "proto/wire_limits.h"

enum { NO_PEER = ENET_PROTOCOL_MAXIMUM_PEER_ID, READS_MAX = 64 };

typedef struct {
    uint32_t dialled; // the local address
    bool is_marked;
} Slot;

struct HostPool {
    ENetHost *host;
    ENetSocket socket;
    ENetPeer *peers; // all of the host's, whatever it sees; the `data` of each is this pool
    Slot *slots;
    size_t slot_count;
    LIST(size_t) marked;
    uint32_t arriving_at; // the local address of the datagram that is being read
    bool has_sent;
    LinkClock clock;
    PeerHandler *handle;
    void *context;
};

static size_t slot_of(const HostPool *pool, const ENetPeer *peer) {
    return (size_t)(peer - pool->peers);
}

// ENet's own send follows. It fails for want of a socket, which ends the call into the host.
static enet_uint32 ENET_CALLBACK send_datagram(const ENetBuffer *parts, size_t count) {
    ENetHost *host = (ENetHost *)((const char *)parts - offsetof(ENetHost, buffers));
    const ENetPeer *peer = host->peers;
    HostPool *pool = peer->data;
    host->buffers[0].dataLength -= sizeof(enet_uint32); // the wire has no checksum
    local_address_send(pool->socket, pool->slots[slot_of(pool, peer)].dialled, peer->address,
                       host->buffers, count);
    pool->has_sent = true;
    return 0;
}

static void show(HostPool *pool, ENetSocket socket, size_t first_slot, size_t slots) {
    pool->host->socket = socket;
    pool->host->peers = &pool->peers[first_slot];
    pool->host->peerCount = slots;
    pool->host->checksum = NULL;
}

static void show_for_sending(HostPool *pool, size_t slot) {
    show(pool, ENET_SOCKET_NULL, slot, 1);
    pool->host->checksum = send_datagram;
}

// Between calls. ENet would leave room for a checksum in the messages that are queued meanwhile.
static void show_nothing(HostPool *pool) {
    show(pool, ENET_SOCKET_NULL, 0, 0);
}

// The peer that ENet will give to a connect, or NULL. One datagram takes a slot, so a half-open one
// gives way. Which one varies, so that a real handshake most likely outlasts a flood.
static ENetPeer *make_room(ENetHost *host) {
    ENetPeer *peer = link_find_peer(host, ENET_PEER_STATE_DISCONNECTED, 0);
    if (peer) {
        return peer;
    }
    peer = link_find_peer(host, ENET_PEER_STATE_ACKNOWLEDGING_CONNECT, host->totalReceivedPackets);
    if (peer) {
        enet_peer_reset(peer);
    }
    return peer;
}

// The host's intercept.
static int ENET_CALLBACK admit_datagram(ENetHost *host, ENetEvent *event) {
    enum { PASS_OVER = 1 };
    HostPool *pool = host->peers->data;
    show(pool, ENET_SOCKET_NULL, 0, pool->slot_count); // the next read fails, and ends the service
    if (link_filter(host, event) == PASS_OVER) {
        return PASS_OVER;
    }
    size_t slot = (size_t)(host->receivedData[0] << 8 | host->receivedData[1]) & NO_PEER;
    if (slot == NO_PEER) {
        const ENetPeer *peer = make_room(host);
        if (peer == NULL) {
            return PASS_OVER;
        }
        slot = slot_of(pool, peer);
        pool->slots[slot].dialled = pool->arriving_at;
    }
    if (slot < pool->slot_count) {
        host_pool_mark(pool, slot);
    }
    return 0;
}

HostPool *host_pool_create(ENetSocket socket, size_t peers, PeerHandler *handle, void *context) {
    ENetHost *host = link_host_create(MIN_OF(peers, NO_PEER), CLIENT_MESSAGE_BYTES_MAX);
    if (host == NULL) {
        enet_socket_destroy(socket);
        return NULL;
    }
    enet_socket_destroy(host->socket);
    host->socket = ENET_SOCKET_NULL;
    host->intercept = admit_datagram;
    HostPool *pool = NEW(HostPool);
    *pool = (HostPool){.host = host,
                       .socket = socket,
                       .peers = host->peers,
                       .slots = alloc_zeroed(host->peerCount, sizeof(Slot)),
                       .slot_count = host->peerCount,
                       .handle = handle,
                       .context = context};
    for (size_t i = 0; i < pool->slot_count; i++) {
        pool->peers[i].data = pool;
    }
    return pool;
}

void host_pool_destroy(HostPool *pool) {
    show(pool, pool->socket, 0, pool->slot_count);
    enet_host_destroy(pool->host);
    free(pool->slots);
    free(pool->marked.at);
    free(pool);
}

size_t host_pool_slots(const HostPool *pool) {
    return pool->slot_count;
}

static void pass_on(void *context, const ENetEvent *event) {
    const HostPool *pool = context;
    pool->handle(pool->context, slot_of(pool, event->peer), event);
}

bool host_pool_read(HostPool *pool) {
    for (int reads = 0; reads < READS_MAX; reads++) {
        if (!local_address_peek(pool->socket, &pool->arriving_at)) {
            return false;
        }
        show(pool, pool->socket, 0, 0);
        link_serve(pool->host, &pool->clock, pass_on, pool);
    }
    return true;
}

void host_pool_mark(HostPool *pool, size_t slot) {
    REQUIRE(slot < pool->slot_count);
    if (!pool->slots[slot].is_marked) {
        pool->slots[slot].is_marked = true;
        LIST_ADD(pool->marked, slot);
    }
}

// Each flush makes one datagram at most.
static void send_all(HostPool *pool, size_t slot) {
    show_for_sending(pool, slot);
    do {
        pool->has_sent = false;
        enet_host_flush(pool->host);
    } while (pool->has_sent);
}

void host_pool_flush(HostPool *pool) {
    link_undo_clock_step(&pool->clock);
    LIST_EACH (i, pool->marked) {
        send_all(pool, pool->marked.at[i]);
        pool->slots[pool->marked.at[i]].is_marked = false;
    }
    pool->marked.count = 0;
    show_nothing(pool);
}

int64_t host_pool_sweep(HostPool *pool, PeerVisitor *visit) {
    bool has_peer = false;
    link_undo_clock_step(&pool->clock);
    for (size_t slot = 0; slot < pool->slot_count; slot++) {
        ENetPeer *peer = &pool->peers[slot];
        show_for_sending(pool, slot);
        visit(pool->context, slot, peer);
        if (!enet_list_empty(&peer->sentReliableCommands)) {
            link_serve(pool->host, &pool->clock, pass_on, pool); // only a service resends
        }
        if (peer->state != ENET_PEER_STATE_DISCONNECTED) {
            send_all(pool, slot);
            has_peer = true;
        }
    }
    show_nothing(pool);
    return has_peer ? NET_SERVICE_MS : 0;
}
