// The server's ENet host. It gives each peer a LinkId, passes its events to the core, and sees to
// it that a slot which is half open or closing is soon free again.
#ifndef COFFER_LISTENER_H
#define COFFER_LISTENER_H

#include "core.h"
#include "link.h"

typedef struct Listener Listener;

Listener *listener_open(ENetAddress address, size_t max_clients, Problem *problem);
void listener_close(Listener *listener);
ENetHost *listener_host(const Listener *listener);

// Reads the socket once, and resends. With no core, whoever connects is turned away.
void listener_service(Listener *listener, Core *core);
void listener_flush(Listener *listener);
// Call about every LINK_SERVICE_MS. Returns whether any slot is in use.
bool listener_sweep(Listener *listener);

void listener_send(Listener *listener, LinkId link, Slice message);
void listener_hang_up(Listener *listener, LinkId link, Reason reason);
void listener_hang_up_all(Listener *listener, Reason reason);
uint64_t listener_delivered(const Listener *listener, LinkId link);

#endif
