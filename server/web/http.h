// One request and its response, in the terms of libwebsockets.
#ifndef COFFER_HTTP_H
#define COFFER_HTTP_H

#include "web/web_server.h"

struct lws;

// Lets the site answer a request whose headers have come. Returns true if the connection is to be
// upgraded; else the response has been written, and the connection is to be closed.
bool http_serve(struct lws *wsi, const WebSite *site, bool wants_websocket);

#endif
