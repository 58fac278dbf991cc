// One stock ENet connection to a port on loopback. It carries whatever bytes it is given.
#ifndef COFFER_RAW_LINK_H
#define COFFER_RAW_LINK_H

#include "base/bytes.h"

#include <enet/enet.h>

typedef struct {
    ENetHost *host;
    ENetPeer *peer;
    bool is_connected;
    bool is_closed;
    uint32_t close_reason; // the disconnect's data
    Buffer received;       // the latest message
} RawLink;

ENetAddress raw_loopback(uint16_t port);

// The first only starts the handshake. The second waits for its end.
RawLink raw_link_dial(uint16_t port);
RawLink raw_link_open(uint16_t port);
// Tells the server, if the link is still up.
void raw_link_free(RawLink *link);

// Both only queue the bytes. They leave with the next poll.
void raw_link_send(RawLink *link, Slice message);
void raw_link_send_as(RawLink *link, Slice message, uint32_t packet_flags);

// Lets ENet work for a moment. True if a message came.
bool raw_link_poll(RawLink *link);
// Waits for the next message. False if the link closed instead.
bool raw_link_receive(RawLink *link);

#endif
