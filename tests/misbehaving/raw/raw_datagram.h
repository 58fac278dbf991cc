// ENet's own datagrams, written and read by hand, for what a stock ENet would never do.
#ifndef COFFER_RAW_DATAGRAM_H
#define COFFER_RAW_DATAGRAM_H

#include "raw_link.h"

typedef struct {
    Slice bytes;
    uint32_t number;
    uint32_t count;
    uint32_t total_size;
    uint32_t offset;
    uint16_t start; // the sequence number of the message's first fragment
    bool is_unreliable;
} RawFragment;

// Bound to a free port on loopback.
ENetSocket raw_socket_open(void);
void raw_datagram_send(ENetSocket socket, uint16_t port, Slice bytes);
// The first step of a handshake. The server's replies are addressed to `peer_id`.
void raw_datagram_send_connect(ENetSocket socket, uint16_t port, uint16_t peer_id);
// Reads, and acknowledges nothing, until such a command comes for that peer.
ENetProtocol raw_datagram_await(ENetSocket socket, uint16_t peer_id, ENetProtocolCommand number);

void raw_put_fragment(Buffer *commands, RawFragment fragment);
// Sends the commands as one datagram of that link, behind its ENet's back, and empties them.
void raw_datagram_inject(const RawLink *link, Buffer *commands);

#endif
