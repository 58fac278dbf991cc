// The server's ENet peers. It gives each a LinkId, passes its events to the engine, and sees to it
// that a slot which is half open or closing is soon free again.
#ifndef COFFER_LISTENER_H
#define COFFER_LISTENER_H

#include "dispatch/engine.h"
#include "port/port.h"

typedef struct Listener Listener;

// `*engine` is looked at for each event. While it is NULL, whoever connects is turned away.
Listener *listener_open(ENetAddress address, size_t max_clients, Engine *const *engine,
                        Problem *problem);
void listener_close(Listener *listener);
const Port *listener_port(const Listener *listener);

void listener_read(Listener *listener);
void listener_flush(Listener *listener);
// Returns the milliseconds until it should be called again, or 0 if no slot is in use.
int64_t listener_sweep(Listener *listener);

void listener_send(Listener *listener, LinkId link, Slice message);
void listener_hang_up(Listener *listener, LinkId link, Reason reason);
void listener_hang_up_all(Listener *listener, Reason reason);
uint64_t listener_delivered(const Listener *listener, LinkId link);

#endif
