// One link to a port on loopback, over stock ENet or a WebSocket. It carries whatever bytes it is
// given.
#ifndef COFFER_RAW_LINK_H
#define COFFER_RAW_LINK_H

#include "raw_stream.h"

#include <enet/enet.h>

enum { RAW_CLOSE_CODE_BASE = 4000 };

typedef struct {
    uint16_t port;
    bool is_websocket;
} RawDoor;

typedef struct {
    ENetHost *host; // both NULL for a WebSocket
    ENetPeer *peer;
    RawStream stream;
    bool is_in_message; // of which `received` has the first fragments
    bool is_connected;
    bool is_closed;
    uint32_t close_reason; // the disconnect's data, or the close code less its base; else 0
    Buffer received;       // the latest message
} RawLink;

ENetAddress raw_loopback(uint16_t port);

// Waits for the end of the handshake.
RawLink raw_link_open(RawDoor door);
// Tells the server, if the link is still up.
void raw_link_free(RawLink *link);

// Both only queue the bytes. They leave with the next flush or poll. The second is for ENet.
void raw_link_send(RawLink *link, Slice message);
void raw_link_send_as(RawLink *link, Slice message, uint32_t packet_flags);
// Sends without reading.
void raw_link_flush(RawLink *link);

// Lets the link work for a moment. True if a message came.
bool raw_link_poll(RawLink *link);
// Waits for the next message. False if the link closed instead.
bool raw_link_receive(RawLink *link);

#endif
