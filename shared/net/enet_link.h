// ENet as all of this folder uses it: one reliable channel, bounded input, and prompt resending.
//
// That takes more than ENet's calls offer, so these files read and write its structs. No other
// folder does. The structs differ between versions, so any that has not been checked is refused:
// when building, and again when the program starts.
#ifndef COFFER_ENET_LINK_H
#define COFFER_ENET_LINK_H

#include "net/transport.h"

#include <enet/enet.h>

#if ENET_VERSION < ENET_VERSION_CREATE(1, 3, 17) || ENET_VERSION > ENET_VERSION_CREATE(1, 3, 18)
#error "Coffer needs ENet 1.3.17 or 1.3.18"
#endif

// Starts ENet, unless the one that is linked is not the one that this was built for.
bool link_start_enet(Problem *problem);

// ENet times its resends and timeouts by the wall clock, so a step of that stalls or drops every
// peer. This undoes any step since the last call. Call it before each service or flush of a host.
// All zeros is a clock that has not been looked at.
typedef struct {
    bool is_set;
    uint32_t ahead_of_steady_ms;
} LinkClock;
void link_undo_clock_step(LinkClock *clock);

// The longest datagram of a link. With its headers it crosses a path with an MTU of 1,280, as many
// tunnels have, where ENet's own 1,400 would need IP fragments, which are often dropped.
enum { LINK_MTU = 1200 };

enum { SOCKET_BUFFER_BYTES = 4 * 1024 * 1024 };

// ENet's own 256 KiB hold only some 600 datagrams.
void link_enlarge_buffers(ENetSocket socket);
// A message over `inbound_bytes_max` ends its link. Returns NULL on failure.
ENetHost *link_host_create(size_t peers, size_t inbound_bytes_max);

typedef void EventHandler(void *context, const ENetEvent *event);
// Lets the host resend and read, once, and passes on all its events.
void link_serve(ENetHost *host, LinkClock *clock, EventHandler *handle, void *context);
void link_flush(ENetHost *host, LinkClock *clock);
// Starts looking at the slot `first`. NULL if no peer that is not connected has that state.
ENetPeer *link_find_peer(ENetHost *host, ENetPeerState state, size_t first);

// Call when a peer is dialled or has connected.
void link_tune(ENetPeer *peer, uint32_t timeout_ms, uint32_t ping_ms);
// ENet doubles its wait after each loss, without end; this caps it. Call every NET_SERVICE_MS.
void link_hasten_resends(ENetPeer *peer);
// Queues a message. Returns its packet, which the peer now owns, or NULL if the peer is not
// connected.
ENetPacket *link_send(ENetPeer *peer, Slice message);

// filter.c: the host's intercept.
int ENET_CALLBACK link_filter(ENetHost *host, ENetEvent *event);

#endif
