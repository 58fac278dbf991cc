#include "link/link.h"

#include "base/alloc.h"
#include "base/text.h"
#include "clock/clock.h"
#include "proto/wire_limits.h"

#include <openssl/rand.h>
#include <string.h>

enum { RESEND_SLACK_MS = 200 };

bool link_address(const char *text, ENetAddress *address, Problem *problem) {
    const char *colon = text ? strrchr(text, ':') : NULL;
    int64_t port = 0;
    if (colon == NULL || colon == text || !text_to_int(slice_of(colon + 1), &port) || port < 0 ||
        port > UINT16_MAX) {
        return fail(problem, "\"%s\" is not HOST:PORT", text ? text : "");
    }
    char *host = slice_alloc_text((Slice){(const uint8_t *)text, (size_t)(colon - text)});
    address->port = (uint16_t)port;
    bool is_found = enet_address_set_host(address, host) == 0 ||
                    fail(problem, "\"%s\" has no IPv4 address", host);
    free(host);
    return is_found;
}

void link_address_text(ENetAddress address, char text[ADDRESS_TEXT_BYTES]) {
    char host[16];
    enet_address_get_host_ip(&address, host, sizeof host);
    snprintf(text, ADDRESS_TEXT_BYTES, "%s:%u", host, address.port);
}

bool link_is_loopback(ENetAddress address) {
    return ENET_NET_TO_HOST_32(address.host) >> 24 == 127;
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
        link_enlarge_buffers(host->socket);
    }
    return host;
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

void link_random(uint8_t *bytes, size_t size) {
    int is_random = RAND_bytes(bytes, (int)size);
    REQUIRE(is_random == 1);
}
