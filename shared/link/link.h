// ENet as both ends use it: one reliable channel, bounded input, and prompt resending.
#ifndef COFFER_LINK_H
#define COFFER_LINK_H

#include "base/bytes.h"
#include "base/problem.h"

#include <enet/enet.h>

// Only enet_host_service resends, so it must run about this often.
enum { LINK_SERVICE_MS = 20, ADDRESS_TEXT_BYTES = 24 };

// Reads "HOST:PORT", looking the host up if it is a name.
bool link_address(const char *text, ENetAddress *address, Problem *problem);
void link_address_text(ENetAddress address, char text[ADDRESS_TEXT_BYTES]);
bool link_is_loopback(ENetAddress address);

// ENet times its resends and timeouts by the wall clock, so a step of that stalls or drops every
// peer. This undoes any step since the last call. Call it before each service or flush of a host.
// All zeros is a clock that has not been looked at.
typedef struct {
    bool is_set;
    uint32_t ahead_of_steady_ms;
} LinkClock;

void link_undo_clock_step(LinkClock *clock);

enum { SOCKET_BUFFER_BYTES = 4 * 1024 * 1024 };

// ENet's own 256 KiB hold only some 600 datagrams.
void link_enlarge_buffers(ENetSocket socket);
// A message over `inbound_bytes_max` ends its link. Returns NULL on failure.
ENetHost *link_host_create(size_t peers, size_t inbound_bytes_max);

// Call when a peer is dialled or has connected.
void link_tune(ENetPeer *peer, uint32_t timeout_ms, uint32_t ping_ms);
// Call about every LINK_SERVICE_MS. ENet doubles its wait after each loss, without end; this caps
// it.
void link_hasten_resends(ENetPeer *peer);

// Queues a message. Returns its packet, which the peer now owns, or NULL if the peer is not
// connected.
ENetPacket *link_send(ENetPeer *peer, Slice message);

void link_random(uint8_t *bytes, size_t size);

// filter.c: the host's intercept.
int ENET_CALLBACK link_filter(ENetHost *host, ENetEvent *event);

#endif
