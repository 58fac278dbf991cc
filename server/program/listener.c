#include "program/listener.h"

#include "clock/clock.h"
#include "program/switchboard.h"

#include <errno.h>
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
    LinkId id; // 0 unless the engine knows it
    ENetPeer *peer;
    uint64_t delivered;
    int64_t reset_at_ms; // if it is closing
    // A request's acknowledgement waits for its answer, which saves a datagram; but at most for two
    // sweeps.
    ENetList held;
    bool is_holding;
    bool has_been_swept;
} Link;

struct Listener {
    Port *port;
    Switchboard *board;
    Engine *const *engine;
    Link *links; // one for each slot
    uint64_t accepted;
    int64_t now_ms;
};

// NULL for a link that has gone.
static Link *find(const Listener *listener, LinkId id) {
    Link *link = &listener->links[id % (1U << SLOT_BITS)];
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

static void let_send(Listener *listener, Link *link) {
    if (link->is_holding && link->peer->state == ENET_PEER_STATE_CONNECTED) {
        move_all(&link->held, &link->peer->acknowledgements);
    }
    drop_acknowledgements(link);
    switchboard_mark(listener->board, (size_t)(link - listener->links));
}

// A plain disconnect would drop what is still on its way, so it comes after that, or at a deadline.
static void hang_up(Listener *listener, Link *link, Reason reason) {
    let_send(listener, link);
    link->id = 0;
    link->reset_at_ms = steady_ms() + CLOSING_MS_MAX;
    enet_peer_disconnect_later(link->peer, reason);
    if (reason == REASON_LOGGED_OUT) { // nobody is there to acknowledge it
        link->reset_at_ms = steady_ms();
    }
}

static void accept_peer(Listener *listener, size_t slot, ENetPeer *peer) {
    Link *link = &listener->links[slot];
    *link = (Link){++listener->accepted << SLOT_BITS | slot, peer};
    link_tune(peer, SILENCE_MS_MAX, PING_MS);
    if (*listener->engine == NULL) {
        hang_up(listener, link, REASON_STORE_FAILED);
        return;
    }
    uint8_t nonce[NONCE_BYTES];
    link_random(nonce, sizeof nonce);
    engine_accept(*listener->engine, link->id, nonce);
}

static void dispatch(void *context, size_t slot, const ENetEvent *event) {
    Listener *listener = context;
    Link *link = &listener->links[slot];
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (link->id && event->packet->dataLength <= REQUEST_BYTES_USUAL &&
            event->peer->state == ENET_PEER_STATE_CONNECTED) {
            hold_acknowledgements(link);
        }
        if (link->id) {
            engine_receive(*listener->engine, link->id,
                           (Slice){event->packet->data, event->packet->dataLength});
        }
        enet_packet_destroy(event->packet);
        return;
    }
    // Also before a connect: ENet frees some slots without an event.
    if (link->id) {
        engine_disconnect(*listener->engine, link->id);
    }
    drop_acknowledgements(link);
    *link = (Link){0};
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        accept_peer(listener, slot, event->peer);
    }
}

// ENet does not check that a message's fragments cover it.
static void *allocate_cleared(size_t size) {
    enum { CACHED_BYTES_MAX = 1024 }; // up to which malloc is much quicker than calloc
    void *volatile memory = size <= CACHED_BYTES_MAX ? malloc(size) : calloc(1, size);
    return memory && size <= CACHED_BYTES_MAX ? memset(memory, 0, size) : memory;
}

Listener *listener_open(ENetAddress address, size_t max_clients, Engine *const *engine,
                        Problem *problem) {
    enet_initialize_with_callbacks(ENET_VERSION,
                                   &(ENetCallbacks){.malloc = allocate_cleared, .free = free});
    Port *port = port_open(address);
    if (port == NULL) {
        const char *cause = strerror(errno);
        char text[ADDRESS_TEXT_BYTES];
        link_address_text(address, text);
        fail(problem, "cannot listen on %s: %s", text, cause);
        return NULL;
    }
    Listener *listener = NEW(Listener);
    *listener = (Listener){
        port, switchboard_create(port, max_clients + SPARE_SLOTS, dispatch, listener), engine};
    listener->links = alloc_zeroed(switchboard_slots(listener->board), sizeof(Link));
    return listener;
}

void listener_close(Listener *listener) {
    for (size_t i = 0; i < switchboard_slots(listener->board); i++) {
        drop_acknowledgements(&listener->links[i]);
    }
    switchboard_destroy(listener->board);
    free(listener->links);
    free(listener);
}

const Port *listener_port(const Listener *listener) {
    return listener->port;
}

// Each commit has a cost of its own, so while more is waiting, a little more goes into this one.
void listener_read(Listener *listener) {
    enum { READING_US = 4000 };
    for (int64_t until_us = steady_us() + READING_US;
         switchboard_read(listener->board) && steady_us() < until_us;) {
    }
}

void listener_flush(Listener *listener) {
    switchboard_flush(listener->board);
}

static void sweep_peer(void *context, size_t slot, ENetPeer *peer) {
    Listener *listener = context;
    Link *link = &listener->links[slot];
    if (link->is_holding && link->has_been_swept) {
        let_send(listener, link);
    }
    link->has_been_swept = true;
    if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
        link->reset_at_ms = 0;
        return;
    }
    if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT && link->reset_at_ms == 0) {
        link->reset_at_ms = listener->now_ms + HALF_OPEN_MS_MAX;
    }
    if (link->reset_at_ms && listener->now_ms >= link->reset_at_ms) {
        enet_peer_disconnect_now(peer, peer->eventData);
        link->reset_at_ms = 0;
    }
    link_hasten_resends(peer);
}

int64_t listener_sweep(Listener *listener) {
    listener_flush(listener); // a goodbye must leave before its slot is freed
    listener->now_ms = steady_ms();
    return switchboard_sweep(listener->board, sweep_peer);
}

// ENet frees a packet when it is acknowledged, or when its peer is reset, before any reuse.
static void ENET_CALLBACK count_delivered(ENetPacket *packet) {
    ((Link *)packet->userData)->delivered += packet->dataLength;
}

void listener_send(Listener *listener, LinkId link, Slice message) {
    Link *found = find(listener, link);
    ENetPacket *packet = found ? link_send(found->peer, message) : NULL;
    if (packet) {
        packet->userData = found;
        packet->freeCallback = count_delivered;
        let_send(listener, found);
    }
}

void listener_hang_up(Listener *listener, LinkId link, Reason reason) {
    Link *found = find(listener, link);
    if (found) {
        hang_up(listener, found, reason);
    }
}

void listener_hang_up_all(Listener *listener, Reason reason) {
    for (size_t i = 0; i < switchboard_slots(listener->board); i++) {
        if (listener->links[i].id) {
            hang_up(listener, &listener->links[i], reason);
        }
    }
}

uint64_t listener_delivered(const Listener *listener, LinkId link) {
    const Link *found = find(listener, link);
    return found ? found->delivered : 0;
}
