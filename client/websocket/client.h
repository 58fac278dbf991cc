// Clients for any address that --server takes: on ENet for HOST:PORT, and for a URL on WebSocket,
// which is a transport on the library's public interface like any game's own.
#ifndef COFFER_WEBSOCKET_CLIENT_H
#define COFFER_WEBSOCKET_CLIENT_H

#include "base/problem.h"
#include "coffer.h"

// Why the last dial failed, in more words than a reason has. All zeros if it did not.
typedef struct {
    Problem cause;
    bool is_hopeless; // another dial would fail in the same way
} DialTrouble;

// `trouble` must outlast the client, which keeps it up to date.
CofferClient *client_for_address(const char *address, DialTrouble *trouble);

#endif
