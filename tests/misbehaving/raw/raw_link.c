#include "raw_link.h"

#include "test_server.h"

ENetAddress raw_loopback(uint16_t port) {
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(INADDR_LOOPBACK), .port = port};
}

RawLink raw_link_dial(uint16_t port) {
    ENetAddress own = raw_loopback(0);
    ENetAddress server = raw_loopback(port);
    RawLink link = {.host = enet_host_create(&own, 1, 1, 0, 0)};
    REQUIRE(link.host != NULL);
    link.peer = enet_host_connect(link.host, &server, 1, 0);
    REQUIRE(link.peer != NULL);
    // Only the server may end a link, however busy the machine is.
    enet_peer_timeout(link.peer, 0, TEST_PATIENCE_MS, TEST_PATIENCE_MS);
    return link;
}

RawLink raw_link_open(uint16_t port) {
    RawLink link = raw_link_dial(port);
    while (!link.is_connected) {
        REQUIRE(!raw_link_poll(&link) && !link.is_closed);
    }
    return link;
}

void raw_link_free(RawLink *link) {
    enet_peer_disconnect_now(link->peer, 0);
    enet_host_destroy(link->host);
    buffer_free(&link->received);
}

void raw_link_send_as(RawLink *link, Slice message, uint32_t packet_flags) {
    ENetPacket *packet = enet_packet_create(message.data, message.size, packet_flags);
    REQUIRE(packet != NULL && enet_peer_send(link->peer, 0, packet) == 0);
}

void raw_link_send(RawLink *link, Slice message) {
    raw_link_send_as(link, message, ENET_PACKET_FLAG_RELIABLE);
}

bool raw_link_poll(RawLink *link) {
    ENetEvent event;
    if (enet_host_service(link->host, &event, 1) <= 0) {
        return false;
    }
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        link->is_connected = true;
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        link->is_closed = true;
        link->close_reason = event.data;
    } else {
        link->received.size = 0;
        buffer_append(&link->received, (Slice){event.packet->data, event.packet->dataLength});
        enet_packet_destroy(event.packet);
    }
    return event.type == ENET_EVENT_TYPE_RECEIVE;
}

bool raw_link_receive(RawLink *link) {
    for (int64_t started_ms = test_now_ms(); !link->is_closed;) {
        if (raw_link_poll(link)) {
            return true;
        }
        test_keep_waiting(started_ms, "a message or a disconnect");
    }
    return false;
}
