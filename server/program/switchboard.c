#include "program/switchboard.h"

#include "base/alloc.h"
#include "proto/wire_limits.h"

#include <string.h>
#include <xxhash.h>

enum {
    NO_PEER = ENET_PROTOCOL_MAXIMUM_PEER_ID,
    SET_HOSTS = NO_PEER / HOST_PEERS,
    SET_PEERS = SET_HOSTS * HOST_PEERS,
    SET_PEERS_PLANNED = 3000, // leaves room for addresses that spread unevenly
    HOSTS_IN_A_TURN = 4,
    ROUND_MS_MAX = 100,
};

typedef struct {
    Switchboard *board;
    ENetHost *host; // NULL until it is needed
    uint32_t connect_ids[HOST_PEERS];
    Datagram *first;
    Datagram *last;
    bool is_marked;
    bool is_in_use;
} Exchange;

typedef LIST(Exchange *) Exchanges;

struct Switchboard {
    Port *port;
    PeerHandler *handle;
    void *context;
    size_t sets;
    size_t set_peers;
    Exchange *exchanges; // SET_HOSTS for each set
    Exchanges open;
    Exchanges fed;
    Exchanges marked;
    size_t in_use;
    size_t turn;
    size_t evictions;
};

Switchboard *switchboard_create(Port *port, size_t peers, PeerHandler *handle, void *context) {
    Switchboard *board = NEW(Switchboard);
    size_t sets = peers <= SET_PEERS ? 1 : (peers + SET_PEERS_PLANNED - 1) / SET_PEERS_PLANNED;
    *board = (Switchboard){port,
                           handle,
                           context,
                           sets,
                           MIN_OF(peers, SET_PEERS),
                           alloc_zeroed(sets * SET_HOSTS, sizeof(Exchange))};
    return board;
}

void switchboard_destroy(Switchboard *board) {
    LIST_EACH (i, board->open) {
        port_host_destroy(board->open.at[i]->host);
    }
    port_close(board->port);
    free(board->exchanges);
    free(board->open.at);
    free(board->fed.at);
    free(board->marked.at);
    free(board);
}

size_t switchboard_slots(const Switchboard *board) {
    return board->sets * SET_PEERS;
}

static size_t first_slot(const Exchange *exchange) {
    return (size_t)(exchange - exchange->board->exchanges) * HOST_PEERS;
}

void switchboard_mark(Switchboard *board, size_t slot) {
    Exchange *exchange = &board->exchanges[slot / HOST_PEERS];
    if (!exchange->is_marked) {
        exchange->is_marked = true;
        LIST_ADD(board->marked, exchange);
    }
}

static void pass_on(void *context, const ENetEvent *event) {
    const Exchange *exchange = context;
    exchange->board->handle(exchange->board->context,
                            first_slot(exchange) + (size_t)(event->peer - exchange->host->peers),
                            event);
}

static void serve(Exchange *exchange, Datagram *datagrams) {
    port_serve(exchange->board->port, exchange->host, datagrams, pass_on, exchange);
    if (datagrams) {
        switchboard_mark(exchange->board, first_slot(exchange));
    }
}

static void set_in_use(Exchange *exchange, bool is_in_use) {
    exchange->board->in_use += (size_t)is_in_use - exchange->is_in_use;
    exchange->is_in_use = is_in_use;
}

static Exchange *open_exchange(Switchboard *board, Exchange *exchange, size_t first_id) {
    exchange->board = board;
    exchange->host = port_host_create(board->port, MIN_OF(HOST_PEERS, board->set_peers - first_id),
                                      CLIENT_MESSAGE_BYTES_MAX);
    if (exchange->host == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < exchange->host->peerCount; i++) {
        exchange->host->peers[i].incomingPeerID = (uint16_t)(first_id + i);
    }
    LIST_ADD(board->open, exchange);
    return exchange;
}

// Starts looking at `first`. NULL if there is none.
static ENetPeer *find_peer_in(ENetHost *host, ENetPeerState state, size_t first) {
    for (size_t i = 0; host->connectedPeers < host->peerCount && i < host->peerCount; i++) {
        ENetPeer *peer = &host->peers[(first + i) % host->peerCount];
        if (peer->state == state) {
            return peer;
        }
    }
    return NULL;
}

// A connect that is sent again must reach the same host, or a second peer would answer it.
static Exchange *find_earlier(Exchange *set, uint32_t connect_id, ENetAddress from) {
    for (Exchange *exchange = set; exchange < set + SET_HOSTS && exchange->host; exchange++) {
        for (size_t i = 0; i < exchange->host->peerCount; i++) {
            const ENetPeer *peer = &exchange->host->peers[i];
            if (exchange->connect_ids[i] == connect_id &&
                peer->state != ENET_PEER_STATE_DISCONNECTED && peer->address.host == from.host &&
                peer->address.port == from.port) {
                return exchange;
            }
        }
    }
    return NULL;
}

static Exchange *find_room(Switchboard *board, Exchange *set) {
    size_t hosts = (board->set_peers + HOST_PEERS - 1) / HOST_PEERS;
    for (size_t i = 0; i < hosts; i++) {
        if (set[i].host == NULL || find_peer_in(set[i].host, ENET_PEER_STATE_DISCONNECTED, 0)) {
            return set[i].host ? &set[i] : open_exchange(board, &set[i], i * HOST_PEERS);
        }
    }
    // One datagram takes a slot, so a half-open one gives way. Which one varies, so that a real
    // handshake most likely outlasts a flood.
    board->evictions++;
    for (size_t i = 0; i < hosts; i++) {
        Exchange *exchange = &set[(i + board->evictions) % hosts];
        ENetPeer *victim = find_peer_in(exchange->host, ENET_PEER_STATE_ACKNOWLEDGING_CONNECT,
                                        board->evictions / hosts);
        if (victim) {
            enet_peer_reset(victim);
            return exchange;
        }
    }
    return NULL;
}

// At once, so that the next one sees which slots are free.
static void take_connect(Switchboard *board, Exchange *set, Datagram *datagram) {
    ENetProtocolConnect connect;
    if (datagram->size < sizeof(ENetProtocolHeader) + sizeof connect) {
        return;
    }
    memcpy(&connect, datagram->bytes + sizeof(ENetProtocolHeader), sizeof connect);
    Exchange *exchange = find_earlier(set, connect.connectID, datagram->from);
    if (exchange || (exchange = find_room(board, set))) {
        serve(exchange, datagram);
        set_in_use(exchange, true);
        for (size_t i = 0; i < exchange->host->peerCount; i++) {
            exchange->connect_ids[i] = exchange->host->peers[i].connectID;
        }
    }
}

static void route(Switchboard *board, Datagram *datagram) {
    uint64_t sender = (uint64_t)datagram->from.host << 16 | datagram->from.port;
    Exchange *set =
        &board->exchanges[XXH3_64bits(&sender, sizeof sender) % board->sets * SET_HOSTS];
    size_t id = (size_t)(datagram->bytes[0] << 8 | datagram->bytes[1]) & NO_PEER;
    if (id == NO_PEER) {
        take_connect(board, set, datagram);
    } else if (id < SET_PEERS && set[id / HOST_PEERS].host) {
        Exchange *exchange = &set[id / HOST_PEERS];
        datagram->bytes[0] &= (uint8_t) ~(NO_PEER >> 8);
        datagram->bytes[1] = id % HOST_PEERS;
        if (exchange->first == NULL) {
            LIST_ADD(board->fed, exchange);
        }
        *(exchange->first ? &exchange->last->next : &exchange->first) = datagram;
        exchange->last = datagram;
    }
}

bool switchboard_read(Switchboard *board) {
    size_t count = 0;
    for (Datagram *datagram = port_receive(board->port), *next; datagram;
         datagram = next, count++) {
        next = datagram->next;
        datagram->next = NULL;
        if (datagram->size > 2) {
            route(board, datagram);
        }
    }
    LIST_EACH (i, board->fed) {
        serve(board->fed.at[i], board->fed.at[i]->first);
        board->fed.at[i]->first = NULL;
    }
    board->fed.count = 0;
    return count == PORT_BATCH;
}

void switchboard_flush(Switchboard *board) {
    LIST_EACH (i, board->marked) {
        port_flush_host(board->port, board->marked.at[i]->host);
        board->marked.at[i]->is_marked = false;
    }
    board->marked.count = 0;
    port_send(board->port);
}

static void sweep(Exchange *exchange, void (*visit)(void *, size_t, ENetPeer *)) {
    bool is_in_use = false;
    for (size_t i = 0; i < exchange->host->peerCount; i++) {
        ENetPeer *peer = &exchange->host->peers[i];
        visit(exchange->board->context, first_slot(exchange) + i, peer);
        is_in_use |= peer->state != ENET_PEER_STATE_DISCONNECTED;
    }
    serve(exchange, NULL);
    set_in_use(exchange, is_in_use);
}

int64_t switchboard_sweep(Switchboard *board, void (*visit)(void *, size_t, ENetPeer *)) {
    // With many hosts a round takes longer. A busy host also resends whenever it reads.
    size_t round_ms = LINK_SERVICE_MS + MIN_OF(board->in_use / 2, ROUND_MS_MAX);
    size_t turns = MIN_OF(board->in_use / HOSTS_IN_A_TURN + 1, round_ms);
    size_t left = (board->in_use + turns - 1) / turns;
    for (size_t i = 0; i < board->open.count && left; i++) {
        Exchange *exchange = board->open.at[board->turn++ % board->open.count];
        if (exchange->is_in_use) {
            sweep(exchange, visit);
            left--;
        }
    }
    return board->in_use ? (int64_t)(round_ms / turns) : 0;
}
