#include "net/udp_link.h"

#include "base/alloc.h"
#include "net/enet_link.h"
#include "proto/wire_limits.h"

enum { ENET_TIMEOUT_MS = 24 * 3600 * 1000 };

struct UdpLink {
    ENetHost *host;
    ENetPeer *peer;
    LinkClock clock;
    ENetEvent next;   // that the last read gave, if it has a type
    ENetPacket *lent; // holds the last event's message
};

bool udp_links_start(void) {
    return link_start_enet(&(Problem){""});
}

void udp_links_stop(void) {
    enet_deinitialize();
}

UdpLink *udp_link_dial(Address server) {
    ENetHost *host = link_host_create(1, SERVER_MESSAGE_BYTES_MAX);
    if (host == NULL) {
        return NULL;
    }
    ENetAddress address = {server.host, server.port};
    // A server that listens on every address answers this machine from the loopback one.
    if (address.host == ENET_HOST_ANY) {
        enet_address_set_host_ip(&address, "127.0.0.1");
    }
    UdpLink *link = NEW(UdpLink);
    *link = (UdpLink){host, enet_host_connect(host, &address, 1, 0)};
    REQUIRE(link->peer != NULL);
    enet_peer_timeout(link->peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
    udp_link_flush(link);
    return link;
}

void udp_link_hang_up(UdpLink *link) {
    udp_link_flush(link);
    // A disconnect would make the server drop what it has not read yet, such as a goodbye.
    if (link->peer->reliableDataInTransit == 0) {
        enet_peer_disconnect_now(link->peer, 0);
    }
    enet_packet_destroy(link->next.packet);
    enet_packet_destroy(link->lent);
    enet_host_destroy(link->host);
    free(link);
}

int64_t udp_link_socket(const UdpLink *link) {
    return (int64_t)link->host->socket;
}

void udp_link_send(UdpLink *link, Slice message) {
    link_send(link->peer, message);
    if (link->peer->reliableDataInTransit == 0) {
        udp_link_flush(link);
    }
}

void udp_link_flush(UdpLink *link) {
    link_flush(link->host, &link->clock);
}

bool udp_link_read(UdpLink *link, int64_t ping_ms) {
    REQUIRE(link->next.type == ENET_EVENT_TYPE_NONE);
    uint32_t datagrams = link->host->totalReceivedPackets;
    link_hasten_resends(link->peer);
    enet_peer_ping_interval(link->peer, (uint32_t)ping_ms);
    link_undo_clock_step(&link->clock);
    enet_host_service(link->host, &link->next, 0); // -1 is a stray datagram or a failed send
    return link->next.type != ENET_EVENT_TYPE_NONE || link->host->totalReceivedPackets != datagrams;
}

bool udp_link_has_event(const UdpLink *link) {
    return link->next.type != ENET_EVENT_TYPE_NONE;
}

UdpLinkEvent udp_link_next_event(UdpLink *link) {
    enet_packet_destroy(link->lent);
    link->lent = NULL;
    ENetEvent event = link->next;
    link->next = (ENetEvent){0};
    if (event.type == ENET_EVENT_TYPE_NONE && enet_host_check_events(link->host, &event) <= 0) {
        return (UdpLinkEvent){UDP_LINK_NOTHING};
    }
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        link_tune(link->peer, ENET_TIMEOUT_MS, 0);
        return (UdpLinkEvent){UDP_LINK_OPENED};
    }
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        link->lent = event.packet;
        return (UdpLinkEvent){UDP_LINK_RECEIVED, {event.packet->data, event.packet->dataLength}};
    }
    bool has_reason = event.data >= REASON_WRONG_VERSION && event.data < REASON_UNREACHABLE;
    return (UdpLinkEvent){UDP_LINK_CLOSED,
                          .reason = has_reason ? (Reason)event.data : REASON_CONNECTION_LOST};
}
