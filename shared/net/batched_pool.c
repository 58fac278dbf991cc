// The pool as many small ENet hosts on one batched socket, which are made as they are needed. A
// peer's id on the wire names its host and its slot. Ids end at 4,095, so beyond that the sender's
// address chooses among several sets of hosts.
#include "base/alloc.h"
#include "net/batched_socket.h"
#include "net/host_pool.h"
#include "proto/wire_limits.h"

#include <string.h>
#include <xxhash.h>

enum {
    HOST_PEERS = 64, // few, since each call into a host looks at all of them
    NO_PEER = ENET_PROTOCOL_MAXIMUM_PEER_ID,
    SET_HOSTS = NO_PEER / HOST_PEERS,
    SET_PEERS = SET_HOSTS * HOST_PEERS,
    SET_PEERS_PLANNED = 3000, // leaves room for addresses that spread unevenly
    HOSTS_IN_A_TURN = 4,
    ROUND_MS_MAX = 100,
};

typedef struct {
    HostPool *pool;
    ENetHost *host; // NULL until it is needed
    uint32_t connect_ids[HOST_PEERS];
    uint32_t dialled[HOST_PEERS]; // local addresses
    Datagram *first;
    Datagram *last;
    bool is_marked;
    bool is_in_use;
} PooledHost;

typedef LIST(PooledHost *) PooledHosts;

struct HostPool {
    BatchedSocket *shared;
    PeerHandler *handle;
    void *context;
    size_t sets;
    size_t set_peers;
    PooledHost *members; // SET_HOSTS for each set
    PooledHosts open;
    PooledHosts fed;
    PooledHosts marked;
    size_t in_use;
    size_t turn;
    size_t evictions;
};

HostPool *host_pool_create(ENetSocket socket, size_t peers, PeerHandler *handle, void *context) {
    HostPool *pool = NEW(HostPool);
    size_t sets = peers <= SET_PEERS ? 1 : (peers + SET_PEERS_PLANNED - 1) / SET_PEERS_PLANNED;
    *pool = (HostPool){batched_socket_create(socket),
                       handle,
                       context,
                       sets,
                       MIN_OF(peers, SET_PEERS),
                       alloc_zeroed(sets * SET_HOSTS, sizeof(PooledHost))};
    return pool;
}

void host_pool_destroy(HostPool *pool) {
    LIST_EACH (i, pool->open) {
        batched_socket_host_destroy(pool->open.at[i]->host);
    }
    batched_socket_close(pool->shared);
    free(pool->members);
    free(pool->open.at);
    free(pool->fed.at);
    free(pool->marked.at);
    free(pool);
}

size_t host_pool_slots(const HostPool *pool) {
    return pool->sets * SET_PEERS;
}

static size_t first_slot(const PooledHost *member) {
    return (size_t)(member - member->pool->members) * HOST_PEERS;
}

void host_pool_mark(HostPool *pool, size_t slot) {
    PooledHost *member = &pool->members[slot / HOST_PEERS];
    if (!member->is_marked) {
        member->is_marked = true;
        LIST_ADD(pool->marked, member);
    }
}

static void pass_on(void *context, const ENetEvent *event) {
    const PooledHost *member = context;
    member->pool->handle(member->pool->context,
                         first_slot(member) + (size_t)(event->peer - member->host->peers), event);
}

static void serve(PooledHost *member, Datagram *datagrams) {
    batched_socket_serve(member->pool->shared, member->host, datagrams, pass_on, member);
    if (datagrams) {
        host_pool_mark(member->pool, first_slot(member));
    }
}

static void set_in_use(PooledHost *member, bool is_in_use) {
    member->pool->in_use += (size_t)is_in_use - member->is_in_use;
    member->is_in_use = is_in_use;
}

static PooledHost *open_member(HostPool *pool, PooledHost *member, size_t first_id) {
    member->pool = pool;
    member->host = batched_socket_host_create(
        pool->shared, MIN_OF(HOST_PEERS, pool->set_peers - first_id), CLIENT_MESSAGE_BYTES_MAX);
    if (member->host == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < member->host->peerCount; i++) {
        member->host->peers[i].incomingPeerID = (uint16_t)(first_id + i);
        member->host->peers[i].data = &member->dialled[i];
    }
    LIST_ADD(pool->open, member);
    return member;
}

// A connect that is sent again must reach the same host, or a second peer would answer it.
static PooledHost *find_earlier(PooledHost *set, uint32_t connect_id, ENetAddress from) {
    for (PooledHost *member = set; member < set + SET_HOSTS && member->host; member++) {
        for (size_t i = 0; i < member->host->peerCount; i++) {
            const ENetPeer *peer = &member->host->peers[i];
            if (member->connect_ids[i] == connect_id &&
                peer->state != ENET_PEER_STATE_DISCONNECTED && peer->address.host == from.host &&
                peer->address.port == from.port) {
                return member;
            }
        }
    }
    return NULL;
}

static PooledHost *find_room(HostPool *pool, PooledHost *set) {
    size_t hosts = (pool->set_peers + HOST_PEERS - 1) / HOST_PEERS;
    for (size_t i = 0; i < hosts; i++) {
        if (set[i].host == NULL || link_find_peer(set[i].host, ENET_PEER_STATE_DISCONNECTED, 0)) {
            return set[i].host ? &set[i] : open_member(pool, &set[i], i * HOST_PEERS);
        }
    }
    // One datagram takes a slot, so a half-open one gives way. Which one varies, so that a real
    // handshake most likely outlasts a flood.
    pool->evictions++;
    for (size_t i = 0; i < hosts; i++) {
        PooledHost *member = &set[(i + pool->evictions) % hosts];
        ENetPeer *victim = link_find_peer(member->host, ENET_PEER_STATE_ACKNOWLEDGING_CONNECT,
                                          pool->evictions / hosts);
        if (victim) {
            enet_peer_reset(victim);
            return member;
        }
    }
    return NULL;
}

// At once, so that the next one sees which slots are free.
static void take_connect(HostPool *pool, PooledHost *set, Datagram *datagram) {
    ENetProtocolConnect connect;
    if (datagram->size < sizeof(ENetProtocolHeader) + sizeof connect) {
        return;
    }
    memcpy(&connect, datagram->bytes + sizeof(ENetProtocolHeader), sizeof connect);
    PooledHost *member = find_earlier(set, connect.connectID, datagram->from);
    if (member == NULL) {
        member = find_room(pool, set);
    }
    if (member) {
        // ENet takes its first free peer, unless it has seen this connect before.
        const ENetPeer *peer = link_find_peer(member->host, ENET_PEER_STATE_DISCONNECTED, 0);
        if (peer) {
            member->dialled[peer - member->host->peers] = datagram->to;
        }
        serve(member, datagram);
        set_in_use(member, true);
        for (size_t i = 0; i < member->host->peerCount; i++) {
            member->connect_ids[i] = member->host->peers[i].connectID;
        }
    }
}

static void route(HostPool *pool, Datagram *datagram) {
    uint64_t sender = (uint64_t)datagram->from.host << 16 | datagram->from.port;
    PooledHost *set = &pool->members[XXH3_64bits(&sender, sizeof sender) % pool->sets * SET_HOSTS];
    size_t id = (size_t)(datagram->bytes[0] << 8 | datagram->bytes[1]) & NO_PEER;
    if (id == NO_PEER) {
        take_connect(pool, set, datagram);
    } else if (id < SET_PEERS && set[id / HOST_PEERS].host) {
        PooledHost *member = &set[id / HOST_PEERS];
        datagram->bytes[0] &= (uint8_t) ~(NO_PEER >> 8);
        datagram->bytes[1] = id % HOST_PEERS;

        if (member->first) {
            member->last->next = datagram;
        } else {
            member->first = datagram;
            LIST_ADD(pool->fed, member);
        }
        member->last = datagram;
    }
}

bool host_pool_read(HostPool *pool) {
    size_t count = 0;
    for (Datagram *datagram = batched_socket_receive(pool->shared), *next; datagram;
         datagram = next, count++) {
        next = datagram->next;
        datagram->next = NULL;
        if (datagram->size > 2) {
            route(pool, datagram);
        }
    }
    LIST_EACH (i, pool->fed) {
        serve(pool->fed.at[i], pool->fed.at[i]->first);
        pool->fed.at[i]->first = NULL;
    }
    pool->fed.count = 0;
    return count == BATCH_DATAGRAMS;
}

void host_pool_flush(HostPool *pool) {
    LIST_EACH (i, pool->marked) {
        batched_socket_flush_host(pool->shared, pool->marked.at[i]->host);
        pool->marked.at[i]->is_marked = false;
    }
    pool->marked.count = 0;
    batched_socket_send(pool->shared);
}

static void sweep(PooledHost *member, PeerVisitor *visit) {
    bool is_in_use = false;
    batched_socket_enter(member->pool->shared, member->host);
    for (size_t i = 0; i < member->host->peerCount; i++) {
        ENetPeer *peer = &member->host->peers[i];
        visit(member->pool->context, first_slot(member) + i, peer);
        is_in_use |= peer->state != ENET_PEER_STATE_DISCONNECTED;
    }
    batched_socket_leave();
    serve(member, NULL);
    set_in_use(member, is_in_use);
}

int64_t host_pool_sweep(HostPool *pool, PeerVisitor *visit) {
    // With many hosts a round takes longer. A busy host also resends whenever it reads.
    size_t round_ms = NET_SERVICE_MS + MIN_OF(pool->in_use / 2, ROUND_MS_MAX);
    size_t turns = MIN_OF(pool->in_use / HOSTS_IN_A_TURN + 1, round_ms);
    size_t left = (pool->in_use + turns - 1) / turns;
    for (size_t i = 0; i < pool->open.count && left; i++) {
        PooledHost *member = pool->open.at[pool->turn++ % pool->open.count];
        if (member->is_in_use) {
            sweep(member, visit);
            left--;
        }
    }
    return pool->in_use ? (int64_t)(round_ms / turns) : 0;
}
