// Spreads the peers of one port over many small ENet hosts, which are made as they are needed.
// A peer's id on the wire names its host and its slot. Ids end at 4,095, so beyond that the
// sender's address chooses among several sets of hosts.
#ifndef COFFER_SWITCHBOARD_H
#define COFFER_SWITCHBOARD_H

#include "port/port.h"

typedef struct Switchboard Switchboard;

// `slot` is below switchboard_slots, and names the peer for good.
typedef void PeerHandler(void *context, size_t slot, const ENetEvent *event);

// Takes the port.
Switchboard *switchboard_create(Port *port, size_t peers, PeerHandler *handle, void *context);
void switchboard_destroy(Switchboard *board);
size_t switchboard_slots(const Switchboard *board);

// Reads one batch of datagrams, and returns whether it was full.
bool switchboard_read(Switchboard *board);
// Call for a peer that has something to send.
void switchboard_mark(Switchboard *board, size_t slot);
void switchboard_flush(Switchboard *board);

// In turns, so that no one call takes long, this lets each host resend and passes each of its peers
// to `visit`. Returns the milliseconds until the next turn, or 0 if there is no peer.
int64_t switchboard_sweep(Switchboard *board,
                          void (*visit)(void *context, size_t slot, ENetPeer *peer));

#endif
