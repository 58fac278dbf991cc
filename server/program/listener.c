#include "listener.h"

#include "clock.h"

#include <errno.h>
#include <string.h>

enum {
    // Beyond the players: for the game, for handshakes, and for telling a player that there is no
    // room.
    SPARE_SLOTS = ENET_PROTOCOL_MAXIMUM_PEER_ID - CLIENTS_MAX,
    SLOT_BITS = 12,
    SILENCE_MS_MAX = 30000, // longer than a loading screen
    HALF_OPEN_MS_MAX = 3000,
    CLOSING_MS_MAX = 1000,
};

typedef struct {
    LinkId id; // 0 unless the core knows it
    uint64_t delivered;
    int64_t reset_at_ms; // if it is closing
} Link;

struct Listener {
    ENetHost *host;
    Link *links; // one for each of the host's peers
    uint64_t accepted;
};

// ENet does not check that a message's fragments cover it.
static void *allocate_cleared(size_t size) {
    return calloc(1, size);
}

Listener *listener_open(ENetAddress address, size_t max_clients, Problem *problem) {
    enet_initialize_with_callbacks(ENET_VERSION,
                                   &(ENetCallbacks){.malloc = allocate_cleared, .free = free});
    ENetHost *host =
        link_host_create(&address, max_clients + SPARE_SLOTS, CLIENT_MESSAGE_BYTES_MAX);
    if (host == NULL) {
        const char *cause = strerror(errno);
        char text[ADDRESS_TEXT_BYTES];
        link_address_text(address, text);
        fail(problem, "cannot listen on %s: %s", text, cause);
        return NULL;
    }
    Listener *listener = NEW(Listener);
    *listener = (Listener){.host = host, .links = alloc_zeroed(host->peerCount, sizeof(Link))};
    return listener;
}

void listener_close(Listener *listener) {
    enet_host_destroy(listener->host);
    free(listener->links);
    free(listener);
}

ENetHost *listener_host(const Listener *listener) {
    return listener->host;
}

// NULL for a link that has gone.
static Link *find(const Listener *listener, LinkId id) {
    Link *link = &listener->links[id % (1U << SLOT_BITS)];
    return link->id == id ? link : NULL;
}

static ENetPeer *peer_of(const Listener *listener, const Link *link) {
    return &listener->host->peers[link - listener->links];
}

// A plain disconnect would drop what is still on its way, so it comes after that, or at a deadline.
static void hang_up(Listener *listener, Link *link, Reason reason) {
    link->id = 0;
    link->reset_at_ms = steady_ms() + CLOSING_MS_MAX;
    enet_peer_disconnect_later(peer_of(listener, link), reason);
    if (reason == REASON_LOGGED_OUT) { // nobody is there to acknowledge it
        link->reset_at_ms = steady_ms();
    }
}

static void accept_peer(Listener *listener, Core *core, ENetPeer *peer) {
    Link *link = &listener->links[peer->incomingPeerID];
    *link = (Link){.id = ++listener->accepted << SLOT_BITS | peer->incomingPeerID};
    link_tune(peer, SILENCE_MS_MAX);
    if (core == NULL) {
        hang_up(listener, link, REASON_STORE_FAILED);
        return;
    }
    uint8_t nonce[NONCE_BYTES];
    link_random(nonce, sizeof nonce);
    core_accept(core, link->id, nonce);
}

static void dispatch(Listener *listener, Core *core, const ENetEvent *event) {
    Link *link = &listener->links[event->peer->incomingPeerID];
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (link->id) {
            core_receive(core, link->id, (Slice){event->packet->data, event->packet->dataLength});
        }
        enet_packet_destroy(event->packet);
        return;
    }
    // Also before a connect: ENet frees some slots without an event.
    if (link->id) {
        core_disconnect(core, link->id);
    }
    *link = (Link){0};
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        accept_peer(listener, core, event->peer);
    }
}

void listener_service(Listener *listener, Core *core) {
    ENetEvent event = {0};
    // Else each join and leave would make a reliable command to every peer.
    listener->host->recalculateBandwidthLimits = 0;
    enet_host_service(listener->host, &event, 0); // -1 is a stray datagram or a failed send
    do {
        if (event.type != ENET_EVENT_TYPE_NONE) {
            dispatch(listener, core, &event);
        }
    } while (enet_host_check_events(listener->host, &event) > 0);
}

void listener_flush(Listener *listener) {
    enet_host_flush(listener->host);
}

bool listener_sweep(Listener *listener) {
    int64_t now_ms = steady_ms();
    bool is_in_use = false;
    for (size_t i = 0; i < listener->host->peerCount; i++) {
        ENetPeer *peer = &listener->host->peers[i];
        Link *link = &listener->links[i];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            link->reset_at_ms = 0;
            continue;
        }
        is_in_use = true;
        if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT && link->reset_at_ms == 0) {
            link->reset_at_ms = now_ms + HALF_OPEN_MS_MAX;
        }
        if (link->reset_at_ms && now_ms >= link->reset_at_ms) {
            enet_peer_disconnect_now(peer, peer->eventData);
            link->reset_at_ms = 0;
        }
        link_hasten_resends(peer);
    }
    return is_in_use;
}

// ENet frees a packet when it is acknowledged, or when its peer is reset, before any reuse.
static void ENET_CALLBACK count_delivered(ENetPacket *packet) {
    ((Link *)packet->userData)->delivered += packet->dataLength;
}

void listener_send(Listener *listener, LinkId link, Slice message) {
    Link *found = find(listener, link);
    ENetPacket *packet = found ? link_send(peer_of(listener, found), message) : NULL;
    if (packet) {
        packet->userData = found;
        packet->freeCallback = count_delivered;
    }
}

void listener_hang_up(Listener *listener, LinkId link, Reason reason) {
    Link *found = find(listener, link);
    if (found) {
        hang_up(listener, found, reason);
    }
}

void listener_hang_up_all(Listener *listener, Reason reason) {
    for (Link *link = listener->links; link < listener->links + listener->host->peerCount; link++) {
        if (link->id) {
            hang_up(listener, link, reason);
        }
    }
}

uint64_t listener_delivered(const Listener *listener, LinkId link) {
    const Link *found = find(listener, link);
    return found ? found->delivered : 0;
}
