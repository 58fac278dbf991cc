// Links between a server and clients in its own process, without a socket. To the server they are a
// Transport, on its loop. To each client they are a CofferTransport, on whichever thread polls it.
#ifndef COFFER_LOCAL_LINKS_H
#define COFFER_LOCAL_LINKS_H

#include "embedded/local_hub.h"
#include "net/transport.h"

// It reads by itself, has no socket, and closes the hub when it is destroyed. The loop must then
// run again.
Transport *local_links_open(uv_loop_t *loop, Hub *hub, int64_t players, LinkEvents events);
// Passes on all that has arrived, without waiting for the loop to do so.
void local_links_read(Transport *transport);

#endif
