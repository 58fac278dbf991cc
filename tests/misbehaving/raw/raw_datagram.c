#include "raw_datagram.h"

#include "test_server.h"

#include <string.h>

enum { CONTROL_CHANNEL = 0xFF };

ENetSocket raw_socket_open(void) {
    ENetAddress own = raw_loopback(0);
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    REQUIRE(socket != ENET_SOCKET_NULL && enet_socket_bind(socket, &own) == 0);
    REQUIRE(enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1) == 0);
    return socket;
}

void raw_datagram_send(ENetSocket socket, uint16_t port, Slice bytes) {
    ENetAddress server = raw_loopback(port);
    ENetBuffer datagram = {.data = (void *)bytes.data, .dataLength = bytes.size};
    REQUIRE(enet_socket_send(socket, &server, &datagram, 1) == (int)bytes.size);
}

static void send_commands(ENetSocket socket, uint16_t port, unsigned addressee, Slice commands) {
    ENetProtocolHeader header = {
        .peerID = ENET_HOST_TO_NET_16((uint16_t)(addressee | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME))};
    Buffer datagram = {0};
    buffer_append(&datagram, (Slice){(const uint8_t *)&header, sizeof header});
    buffer_append(&datagram, commands);
    raw_datagram_send(socket, port, buffer_slice(&datagram));
    buffer_free(&datagram);
}

void raw_datagram_send_connect(ENetSocket socket, uint16_t port, uint16_t peer_id) {
    ENetProtocolConnect connect = {
        .header = {ENET_PROTOCOL_COMMAND_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
                   CONTROL_CHANNEL, ENET_HOST_TO_NET_16(1)},
        .outgoingPeerID = ENET_HOST_TO_NET_16(peer_id),
        .mtu = ENET_HOST_TO_NET_32(ENET_HOST_DEFAULT_MTU),
        .channelCount = ENET_HOST_TO_NET_32(1),
        .connectID = peer_id};
    send_commands(socket, port, ENET_PROTOCOL_MAXIMUM_PEER_ID,
                  (Slice){(const uint8_t *)&connect, sizeof connect});
}

static bool find_command(Reader datagram, uint16_t peer_id, ENetProtocolCommand wanted,
                         ENetProtocol *command) {
    uint16_t header = ENET_NET_TO_HOST_16((uint16_t)reader_int(&datagram, 2));
    reader_bytes(&datagram, header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? 2 : 0);
    while ((header & ENET_PROTOCOL_MAXIMUM_PEER_ID) == peer_id && datagram.rest.size > 0) {
        uint8_t number = datagram.rest.data[0] & ENET_PROTOCOL_COMMAND_MASK;
        Slice bytes = reader_bytes(&datagram, enet_protocol_command_size(number));
        REQUIRE(bytes.size > 0);
        memcpy(command, bytes.data, bytes.size);
        if (number == wanted) {
            return true;
        }
        if (number == ENET_PROTOCOL_COMMAND_SEND_RELIABLE) {
            reader_bytes(&datagram, ENET_NET_TO_HOST_16(command->sendReliable.dataLength));
        } else if (number == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT) {
            reader_bytes(&datagram, ENET_NET_TO_HOST_16(command->sendFragment.dataLength));
        }
    }
    return false;
}

ENetProtocol raw_datagram_await(ENetSocket socket, uint16_t peer_id, ENetProtocolCommand number) {
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer room = {.data = bytes, .dataLength = sizeof bytes};
    for (int64_t started_ms = test_now_ms();; test_keep_waiting(started_ms, "an ENet command")) {
        ENetAddress sender;
        ENetProtocol command;
        for (int size; (size = enet_socket_receive(socket, &sender, &room, 1)) > 0;) {
            if (find_command(reader_of((Slice){bytes, (size_t)size}), peer_id, number, &command)) {
                return command;
            }
        }
    }
}

void raw_put_fragment(Buffer *commands, RawFragment fragment) {
    ENetProtocolSendFragment command = {
        .header = {.command = ENET_PROTOCOL_COMMAND_SEND_FRAGMENT,
                   .reliableSequenceNumber =
                       ENET_HOST_TO_NET_16((uint16_t)(fragment.start + fragment.number))},
        .startSequenceNumber = ENET_HOST_TO_NET_16(fragment.start),
        .dataLength = ENET_HOST_TO_NET_16((uint16_t)fragment.bytes.size),
        .fragmentCount = ENET_HOST_TO_NET_32(fragment.count),
        .fragmentNumber = ENET_HOST_TO_NET_32(fragment.number),
        .totalLength = ENET_HOST_TO_NET_32(fragment.total_size),
        .fragmentOffset = ENET_HOST_TO_NET_32(fragment.offset)};
    if (fragment.is_unreliable) {
        command.header.command = ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT;
    }
    buffer_append(commands, (Slice){(const uint8_t *)&command, sizeof command});
    buffer_append(commands, fragment.bytes);
}

void raw_datagram_inject(const RawLink *link, Buffer *commands) {
    const ENetPeer *peer = link->peer;
    unsigned session = (unsigned)peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    send_commands(link->host->socket, peer->address.port, peer->outgoingPeerID | session,
                  buffer_slice(commands));
    commands->size = 0;
}
