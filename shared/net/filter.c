// Looks at each datagram before ENet does, since ENet allocates whatever a stranger declares. The
// datagram is cut before the first command that is not wanted. An honest sender only ever loses
// commands that ran far ahead, and sends those again. A connect has its MTU lowered to ours.
#include "base/alloc.h"
#include "net/enet_link.h"
#include "proto/reasons.h"

#include <string.h>

enum {
    AHEAD_COMMANDS_MAX = 1024,
    AHEAD_BYTES_MAX = 64 * 1024, // besides one message of the largest size
};

// Whether a command may be queued: the next in order always may. `declared` is what the datagram's
// earlier fragments will make ENet allocate, which the peer's own count does not show yet.
static bool has_room_for(const ENetPeer *peer, uint16_t sequence, size_t declared) {
    int16_t ahead = (int16_t)(sequence - peer->channels->incomingReliableSequenceNumber);
    return ahead <= 1 ||
           (ahead <= AHEAD_COMMANDS_MAX &&
            peer->totalWaitingData + declared <= AHEAD_BYTES_MAX + peer->host->maximumPacketSize);
}

// ENet does not check that a message's fragments cover it, and old memory would show through a
// hole. So each must be just where ENet cuts a message for the link's MTU.
static bool is_cut_as_enet_does(const ENetPeer *peer, const ENetProtocolSendFragment *fragment) {
    uint64_t full = peer->mtu - sizeof(ENetProtocolHeader) - sizeof *fragment;
    uint64_t total = ENET_NET_TO_HOST_32(fragment->totalLength);
    uint64_t offset = ENET_NET_TO_HOST_32(fragment->fragmentOffset);
    return ENET_NET_TO_HOST_32(fragment->fragmentCount) == (total + full - 1) / full &&
           offset == ENET_NET_TO_HOST_32(fragment->fragmentNumber) * full && offset < total &&
           ENET_NET_TO_HOST_16(fragment->dataLength) == MIN_OF(full, total - offset);
}

static bool is_fragment_wanted(ENetPeer *peer, const ENetProtocolSendFragment *fragment,
                               size_t *declared) {
    size_t total = ENET_NET_TO_HOST_32(fragment->totalLength);
    if (total > peer->host->maximumPacketSize || !is_cut_as_enet_does(peer, fragment)) {
        // In a handshake, that call would flush all peers. The fragment comes again after it.
        if (peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            enet_peer_disconnect(peer, REASON_BAD_MESSAGE);
        }
        return false;
    }
    size_t earlier = *declared;
    *declared += total;
    return has_room_for(peer, ENET_NET_TO_HOST_16(fragment->startSequenceNumber), earlier);
}

// Takes one command, with its payload, off the datagram.
static bool is_command_wanted(ENetPeer *peer, Reader *datagram, size_t *declared) {
    uint8_t number = datagram->rest.data[0] & ENET_PROTOCOL_COMMAND_MASK;
    size_t size = number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(number) : 0;
    Slice bytes = reader_bytes(datagram, size);
    if (bytes.size == 0) {
        return false;
    }
    ENetProtocol command = {0};
    memcpy(&command, bytes.data, bytes.size);
    switch (number) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        reader_bytes(datagram, ENET_NET_TO_HOST_16(command.sendReliable.dataLength));
        return has_room_for(peer, ENET_NET_TO_HOST_16(command.header.reliableSequenceNumber),
                            *declared);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        reader_bytes(datagram, ENET_NET_TO_HOST_16(command.sendFragment.dataLength));
        return is_fragment_wanted(peer, &command.sendFragment, declared);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return false;
    default:
        return true;
    }
}

static bool is_from(const ENetHost *host, const ENetPeer *peer) {
    return peer->channels && peer->address.host == host->receivedAddress.host &&
           peer->address.port == host->receivedAddress.port;
}

// The server's verify-connect repeats the MTU, and the client then uses it too. ENet 1.3.17 would
// grant whatever is asked for. False if the datagram is no connect.
static bool limit_connect(ENetHost *host, size_t header_bytes) {
    ENetProtocolConnect connect;
    if (host->receivedDataLength < header_bytes + sizeof connect) {
        return false;
    }
    memcpy(&connect, host->receivedData + header_bytes, sizeof connect);
    if (ENET_NET_TO_HOST_32(connect.mtu) > LINK_MTU) {
        connect.mtu = ENET_HOST_TO_NET_32(LINK_MTU);
    }
    memcpy(host->receivedData + header_bytes, &connect, sizeof connect);
    host->receivedDataLength = header_bytes + sizeof connect; // nothing may pass behind it
    return (connect.header.command & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT;
}

int ENET_CALLBACK link_filter(ENetHost *host, ENetEvent *event) {
    (void)event;
    Reader datagram = reader_of((Slice){host->receivedData, host->receivedDataLength});
    uint64_t header = reader_int(&datagram, 1) << 8;
    header |= reader_int(&datagram, 1);
    reader_bytes(&datagram, header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? 2 : 0);
    size_t peer_id = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    // Nothing can be sent to port 0, and a failed send holds up ENet's round of all peers.
    if (datagram.rest.size == 0 || host->receivedAddress.port == 0) {
        return 1;
    }
    if (peer_id == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return !limit_connect(host, host->receivedDataLength - datagram.rest.size);
    }
    if (peer_id < host->peerCount && is_from(host, &host->peers[peer_id])) {
        size_t left = datagram.rest.size;
        size_t declared = 0;
        while (left && is_command_wanted(&host->peers[peer_id], &datagram, &declared) &&
               !datagram.failed) {
            left = datagram.rest.size;
        }
        host->receivedDataLength -= left;
    }
    return 0;
}
