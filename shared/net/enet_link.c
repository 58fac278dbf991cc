#include "net/enet_link.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "proto/wire_limits.h"

enum { RESEND_SLACK_MS = 200 };

// ENet does not acknowledge the fragments of a message that reach more than six windows ahead.
enum {
    FRAGMENTS_MAX = (ENET_PEER_FREE_RELIABLE_WINDOWS - 2) * ENET_PEER_RELIABLE_WINDOW_SIZE,
    FULL_FRAGMENT_BYTES_MIN =
        ENET_PROTOCOL_MINIMUM_MTU - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment),
};
_Static_assert(SERVER_MESSAGE_BYTES_MAX <= FRAGMENTS_MAX * FULL_FRAGMENT_BYTES_MIN,
               "a longer message would stall a link with a small MTU");

bool link_start_enet(Problem *problem) {
    ENetVersion linked = enet_linked_version();
    if (linked != ENET_VERSION) {
        return fail(problem,
                    "this was built for ENet 1.3.%d, but has found %u.%u.%u; build it again",
                    ENET_VERSION_PATCH, ENET_VERSION_GET_MAJOR(linked),
                    ENET_VERSION_GET_MINOR(linked), ENET_VERSION_GET_PATCH(linked));
    }
    if (enet_initialize() != 0) {
        return fail(problem, "cannot start ENet");
    }
    return true;
}

void link_undo_clock_step(LinkClock *clock) {
    enum { STEP_MS_MIN = 100 }; // ENet's clock is the whole process's, so it is set only at need
    uint32_t before_ms = (uint32_t)steady_ms();
    uint32_t enet_ms = enet_time_get();
    uint32_t after_ms = (uint32_t)steady_ms();
    if (after_ms - before_ms >= STEP_MS_MIN / 4) {
        return; // the thread was held up between the readings, so they do not compare
    }
    if (!clock->is_set) {
        *clock = (LinkClock){true, enet_ms - after_ms};
    }
    uint32_t due_ms = after_ms + clock->ahead_of_steady_ms;
    if (MIN_OF(enet_ms - due_ms, due_ms - enet_ms) >= STEP_MS_MIN) {
        enet_time_set(due_ms);
    }
}

void link_enlarge_buffers(ENetSocket socket) {
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
}

ENetHost *link_host_create(size_t peers, size_t inbound_bytes_max) {
    ENetHost *host = enet_host_create(NULL, peers, 1, 0, 0);
    if (host) {
        host->maximumPacketSize = inbound_bytes_max;
        host->intercept = link_filter;
        host->mtu = LINK_MTU;
        for (size_t i = 0; i < peers; i++) {
            host->peers[i].mtu = LINK_MTU; // 1.3.17 would copy it only at a reset
        }
        link_enlarge_buffers(host->socket);
    }
    return host;
}

// One service, and then only what it has queued: each further one would look at every peer twice.
void link_serve(ENetHost *host, LinkClock *clock, EventHandler *handle, void *context) {
    ENetEvent event = {0};
    // Else each join and leave would make a reliable command to every peer.
    host->recalculateBandwidthLimits = 0;
    link_undo_clock_step(clock);
    enet_host_service(host, &event, 0); // -1 is a stray datagram or a failed send
    while (event.type != ENET_EVENT_TYPE_NONE || enet_host_check_events(host, &event) > 0) {
        handle(context, &event);
        event.type = ENET_EVENT_TYPE_NONE;
    }
}

void link_flush(ENetHost *host, LinkClock *clock) {
    link_undo_clock_step(clock);
    enet_host_flush(host);
}

ENetPeer *link_find_peer(ENetHost *host, ENetPeerState state, size_t first) {
    for (size_t i = 0; host->connectedPeers < host->peerCount && i < host->peerCount; i++) {
        ENetPeer *peer = &host->peers[(first + i) % host->peerCount];
        if (peer->state == state) {
            return peer;
        }
    }
    return NULL;
}

void link_tune(ENetPeer *peer, uint32_t timeout_ms, uint32_t ping_ms) {
    enet_peer_timeout(peer, 0, timeout_ms, timeout_ms);
    enet_peer_ping_interval(peer, ping_ms);
    // The throttle is meant for unreliable packets, but shrinks the reliable window on any jitter.
    peer->packetThrottleDeceleration = 0;
}

void link_hasten_resends(ENetPeer *peer) {
    uint32_t ceiling = RESEND_SLACK_MS + peer->roundTripTime + 2 * peer->roundTripTimeVariance;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent);
         at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->roundTripTimeout > ceiling) {
            command->roundTripTimeout = ceiling;
            peer->nextTimeout = peer->host->serviceTime;
        }
    }
}

ENetPacket *link_send(ENetPeer *peer, Slice message) {
    ENetPacket *packet = enet_packet_create(message.data, message.size, ENET_PACKET_FLAG_RELIABLE);
    REQUIRE(packet != NULL);
    // ENet has one size limit for both directions.
    size_t inbound_bytes_max = peer->host->maximumPacketSize;
    peer->host->maximumPacketSize = SERVER_MESSAGE_BYTES_MAX;
    bool is_queued = enet_peer_send(peer, 0, packet) == 0;
    peer->host->maximumPacketSize = inbound_bytes_max;
    if (!is_queued) {
        enet_packet_destroy(packet);
    }
    return is_queued ? packet : NULL;
}
