// A server's ENet peers behind one UDP socket. A program links one of two implementations:
// plain_pool.c is one stock host, and batched_pool.c a faster and larger one for cofferd on glibc.
// When every slot is taken, a new connect displaces a half-open one, or else is not answered.
// All that is sent to a peer leaves from the local address that it dialled.
#ifndef COFFER_HOST_POOL_H
#define COFFER_HOST_POOL_H

#include "net/enet_link.h"

typedef struct HostPool HostPool;

// `slot` is below host_pool_slots, and names the peer for good.
typedef void PeerHandler(void *context, size_t slot, const ENetEvent *event);
typedef void PeerVisitor(void *context, size_t slot, ENetPeer *peer);

// Takes the socket, which is bound and reports local addresses. It may have room for fewer peers
// than are asked for. NULL on failure.
HostPool *host_pool_create(ENetSocket socket, size_t peers, PeerHandler *handle, void *context);
void host_pool_destroy(HostPool *pool);
size_t host_pool_slots(const HostPool *pool);

// Reads some datagrams, and returns whether more may be waiting.
bool host_pool_read(HostPool *pool);
// Call for a peer that has something to send.
void host_pool_mark(HostPool *pool, size_t slot);
void host_pool_flush(HostPool *pool);
// In turns, so that no one call takes long, this resends and passes each peer to `visit`. Returns
// the milliseconds until the next turn, or 0 if there is no peer.
int64_t host_pool_sweep(HostPool *pool, PeerVisitor *visit);

#endif
