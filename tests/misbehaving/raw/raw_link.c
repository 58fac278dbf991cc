#include "raw_link.h"

#include "test_server.h"

ENetAddress raw_loopback(uint16_t port) {
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(INADDR_LOOPBACK), .port = port};
}

static RawLink dial_enet(uint16_t port) {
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

static RawLink open_websocket(uint16_t port) {
    RawLink link = {.stream = raw_stream_open(port), .is_connected = true};
    buffer_append(&link.stream.unsent, slice_of(RAW_UPGRADE_HEADERS "\r\n"));
    REQUIRE(raw_stream_await_status(&link.stream) == 101);
    return link;
}

RawLink raw_link_open(RawDoor door) {
    RawLink link = door.is_websocket ? open_websocket(door.port) : dial_enet(door.port);
    while (!link.is_connected) {
        REQUIRE(!raw_link_poll(&link) && !link.is_closed);
    }
    return link;
}

void raw_link_free(RawLink *link) {
    if (link->host) {
        enet_peer_disconnect_now(link->peer, 0);
        enet_host_destroy(link->host);
    } else {
        raw_stream_free(&link->stream);
    }
    buffer_free(&link->received);
}

void raw_link_send_as(RawLink *link, Slice message, uint32_t packet_flags) {
    ENetPacket *packet = enet_packet_create(message.data, message.size, packet_flags);
    REQUIRE(packet != NULL && enet_peer_send(link->peer, 0, packet) == 0);
}

void raw_link_send(RawLink *link, Slice message) {
    if (link->host) {
        raw_link_send_as(link, message, ENET_PACKET_FLAG_RELIABLE);
    } else {
        raw_stream_put_frame(&link->stream, RAW_FINAL | RAW_BINARY, message);
    }
}

void raw_link_flush(RawLink *link) {
    if (link->host) {
        enet_host_flush(link->host);
    } else {
        raw_stream_flush(&link->stream);
    }
}

// True if it ends a message.
static bool take_frame(RawLink *link, unsigned first_byte) {
    Slice payload = buffer_slice(&link->stream.payload);
    unsigned opcode = first_byte & ~(unsigned)RAW_FINAL;
    if (opcode == RAW_PING) {
        raw_stream_put_frame(&link->stream, RAW_FINAL | RAW_PONG, payload);
    } else if (opcode == RAW_CLOSE) {
        REQUIRE(payload.size >= 2 && !link->is_in_message);
        link->is_closed = true;
        link->close_reason =
            (uint32_t)(payload.data[0] << 8 | payload.data[1]) - RAW_CLOSE_CODE_BASE;
        raw_stream_put_frame(&link->stream, RAW_FINAL | RAW_CLOSE, payload);
        raw_stream_flush(&link->stream);
    } else if (opcode != RAW_PONG) {
        REQUIRE(opcode == (link->is_in_message ? RAW_CONTINUATION : RAW_BINARY));
        link->received.size = link->is_in_message ? link->received.size : 0;
        buffer_append(&link->received, payload);
        link->is_in_message = opcode == first_byte;
        return !link->is_in_message;
    }
    return false;
}

static bool poll_websocket(RawLink *link) {
    raw_stream_flush(&link->stream);
    do {
        for (unsigned first_byte = 0;
             !link->is_closed && raw_stream_take_frame(&link->stream, &first_byte);) {
            if (take_frame(link, first_byte)) {
                return true;
            }
        }
    } while (!link->is_closed && raw_stream_exchange(&link->stream));
    link->is_closed |= link->stream.has_ended;
    return false;
}

static bool poll_enet(RawLink *link) {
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

bool raw_link_poll(RawLink *link) {
    return link->host ? poll_enet(link) : poll_websocket(link);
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
