// A connection that has become a WebSocket. Its bytes pass to and from the site's `sockets`, by the
// calls that web_server.h has for it.
#ifndef COFFER_WEB_UPGRADED_H
#define COFFER_WEB_UPGRADED_H

#include "web/connection.h"

// Accepts the request that had this key. `input` is what has come after it.
void connection_upgrade(WebConnection *connection, Slice key, Slice input);

#endif
