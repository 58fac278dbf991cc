// The transport over WebSocket: one binary message is one message of the wire. It has no socket of
// its own, but takes the connections that a web server upgrades.
#ifndef COFFER_WEBSOCKET_H
#define COFFER_WEBSOCKET_H

#include "net/transport.h"
#include "web/web_server.h"

// It sets the high bit `mark` in the name of each link. Its `socket` and `read` are not used.
Transport *websocket_transport_create(LinkId mark, LinkEvents events);
// For the web server's site. Once the transport is destroyed, close that server before the loop
// runs.
WebSocketEvents websocket_events(Transport *transport);

#endif
