#include "net/udp_server.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "net/host_pool.h"
#include "net/local_address.h"
#include "os/system.h"

#include <string.h>

enum {
    // Beyond the players: for the game, for handshakes, and for telling a player that there is no
    // room.
    SPARE_SLOTS = 595,
    SLOT_BITS = 20,
    SILENCE_MS_MAX = 30000, // longer than a loading screen
    PING_MS = 5000,
    HALF_OPEN_MS_MAX = 3000,
    CLOSING_MS_MAX = 1000,
    REQUEST_BYTES_USUAL = 1024,
};

typedef struct {
    LinkId id; // 0 unless it is open
    ENetPeer *peer;
    uint64_t delivered;
    int64_t reset_at_ms; // if it is closing
    // A request's acknowledgement waits for its answer, which saves a datagram; but at most for two
    // sweeps.
    ENetList held;
    bool is_holding;
    bool has_been_swept;
} Link;

typedef struct {
    Transport transport;
    LinkEvents events;
    HostPool *pool;
    Link *links; // one for each slot
    uint64_t accepted;
    int64_t now_ms;
} UdpServer;

// NULL for a link that has gone.
static Link *find(const UdpServer *server, LinkId id) {
    Link *link = &server->links[id % (1U << SLOT_BITS)];
    return link->id == id ? link : NULL;
}

static void move_all(ENetList *from, ENetList *to) {
    if (!enet_list_empty(from)) {
        enet_list_move(enet_list_end(to), enet_list_front(from), enet_list_back(from));
    }
}

static void hold_acknowledgements(Link *link) {
    if (!link->is_holding) {
        enet_list_clear(&link->held);
        link->is_holding = true;
        link->has_been_swept = false;
    }
    move_all(&link->peer->acknowledgements, &link->held);
}

static void drop_acknowledgements(Link *link) {
    while (link->is_holding && !enet_list_empty(&link->held)) {
        free(enet_list_remove(enet_list_begin(&link->held)));
    }
    link->is_holding = false;
}

static void let_send(UdpServer *server, Link *link) {
    if (link->is_holding && link->peer->state == ENET_PEER_STATE_CONNECTED) {
        move_all(&link->held, &link->peer->acknowledgements);
    }
    drop_acknowledgements(link);
    host_pool_mark(server->pool, (size_t)(link - server->links));
}

// A plain disconnect would drop what is still on its way, so it comes after that, or at a deadline.
static void hang_up(UdpServer *server, Link *link, Reason reason) {
    let_send(server, link);
    link->id = 0;
    link->reset_at_ms = steady_ms() + CLOSING_MS_MAX;
    enet_peer_disconnect_later(link->peer, reason);
    if (reason == REASON_LOGGED_OUT) { // nobody is there to acknowledge it
        link->reset_at_ms = steady_ms();
    }
}

static void accept_peer(UdpServer *server, size_t slot, ENetPeer *peer) {
    Link *link = &server->links[slot];
    *link = (Link){++server->accepted << SLOT_BITS | slot, peer};
    link_tune(peer, SILENCE_MS_MAX, PING_MS);
    server->events.opened(server->events.context, link->id);
}

static void dispatch(void *context, size_t slot, const ENetEvent *event) {
    UdpServer *server = context;
    Link *link = &server->links[slot];
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (link->id && event->packet->dataLength <= REQUEST_BYTES_USUAL &&
            event->peer->state == ENET_PEER_STATE_CONNECTED) {
            hold_acknowledgements(link);
        }
        if (link->id) {
            server->events.received(server->events.context, link->id,
                                    (Slice){event->packet->data, event->packet->dataLength});
        }
        enet_packet_destroy(event->packet);
        return;
    }
    // Also before a connect: ENet frees some slots without an event.
    if (link->id) {
        server->events.closed(server->events.context, link->id);
    }
    drop_acknowledgements(link);
    *link = (Link){0};
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        accept_peer(server, slot, event->peer);
    }
}

static void destroy(Transport *transport) {
    UdpServer *server = (UdpServer *)transport;
    for (size_t i = 0; i < host_pool_slots(server->pool); i++) {
        drop_acknowledgements(&server->links[i]);
    }
    host_pool_destroy(server->pool);
    free(server->links);
    free(server);
    enet_deinitialize();
}

// Each commit has a cost of its own, so while more is waiting, a little more goes into this one.
static void read_some(Transport *transport) {
    UdpServer *server = (UdpServer *)transport;
    enum { READING_US = 4000 };
    for (int64_t until_us = steady_us() + READING_US;
         host_pool_read(server->pool) && steady_us() < until_us;) {
    }
}

static void flush(Transport *transport) {
    UdpServer *server = (UdpServer *)transport;
    host_pool_flush(server->pool);
}

static void sweep_peer(void *context, size_t slot, ENetPeer *peer) {
    UdpServer *server = context;
    Link *link = &server->links[slot];
    if (link->is_holding && link->has_been_swept) {
        let_send(server, link);
    }
    link->has_been_swept = true;
    if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
        link->reset_at_ms = 0;
        return;
    }
    if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT && link->reset_at_ms == 0) {
        link->reset_at_ms = server->now_ms + HALF_OPEN_MS_MAX;
    }
    if (link->reset_at_ms && server->now_ms >= link->reset_at_ms) {
        enet_peer_disconnect_now(peer, peer->eventData);
        link->reset_at_ms = 0;
    }
    link_hasten_resends(peer);
}

static int64_t tick(Transport *transport) {
    UdpServer *server = (UdpServer *)transport;
    flush(transport); // a goodbye must leave before its slot is freed
    server->now_ms = steady_ms();
    return host_pool_sweep(server->pool, sweep_peer);
}

// ENet frees a packet when it is acknowledged, or when its peer is reset, before any reuse.
static void ENET_CALLBACK count_delivered(ENetPacket *packet) {
    ((Link *)packet->userData)->delivered += packet->dataLength;
}

static void send_message(Transport *transport, LinkId link, Slice message) {
    UdpServer *server = (UdpServer *)transport;
    Link *found = find(server, link);
    ENetPacket *packet = found ? link_send(found->peer, message) : NULL;
    if (packet) {
        packet->userData = found;
        packet->freeCallback = count_delivered;
        let_send(server, found);
    }
}

static void hang_up_one(Transport *transport, LinkId link, Reason reason) {
    UdpServer *server = (UdpServer *)transport;
    Link *found = find(server, link);
    if (found) {
        hang_up(server, found, reason);
    }
}

static void hang_up_all(Transport *transport, Reason reason) {
    UdpServer *server = (UdpServer *)transport;
    for (size_t i = 0; i < host_pool_slots(server->pool); i++) {
        if (server->links[i].id) {
            hang_up(server, &server->links[i], reason);
        }
    }
}

static uint64_t delivered(const Transport *transport, LinkId link) {
    const UdpServer *server = (const UdpServer *)transport;
    const Link *found = find(server, link);
    return found ? found->delivered : 0;
}

static ENetSocket open_socket(Address address, Problem *problem) {
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL || !local_address_enable(socket) ||
        enet_socket_bind(socket, &(ENetAddress){address.host, address.port}) < 0) {
        Problem cause = system_error_text(system_error());
        char text[ADDRESS_TEXT_BYTES];
        address_text(address, text);
        fail(problem, "cannot listen on %s: %s", text, cause.text);
        enet_socket_destroy(socket);
        return ENET_SOCKET_NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    link_enlarge_buffers(socket);
    return socket;
}

static bool start_listening(UdpServer *server, Address address, int64_t players, Problem *problem) {
    ENetSocket socket = open_socket(address, problem);
    if (socket == ENET_SOCKET_NULL) {
        return false;
    }
    ENetAddress bound = {0};
    enet_socket_get_address(socket, &bound);
    server->pool = host_pool_create(socket, (size_t)players + SPARE_SLOTS, dispatch, server);
    if (server->pool == NULL) {
        return fail(problem, "cannot make an ENet host: %s",
                    system_error_text(system_error()).text);
    }
    size_t slots = host_pool_slots(server->pool);
    REQUIRE(slots > SPARE_SLOTS && slots <= 1U << SLOT_BITS);
    server->links = alloc_zeroed(slots, sizeof(Link));
    server->transport = (Transport){
        .address = {bound.host, bound.port},
        .socket = (int64_t)socket,
        .players_max = MIN_OF(players, (int64_t)slots - SPARE_SLOTS),
        .read = read_some,
        .flush = flush,
        .tick = tick,
        .send = send_message,
        .delivered = delivered,
        .hang_up = hang_up_one,
        .hang_up_all = hang_up_all,
        .destroy = destroy,
    };
    return true;
}

Transport *udp_server_open(Address address, int64_t players, LinkEvents events, Problem *problem) {
    if (!link_start_enet(problem)) {
        return NULL;
    }
    UdpServer *server = NEW(UdpServer);
    server->events = events;
    if (!start_listening(server, address, players, problem)) {
        free(server);
        enet_deinitialize();
        return NULL;
    }
    return &server->transport;
}
