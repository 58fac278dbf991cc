// What is served at each path. `node` is the Node. They run on its loop, so an answer also shows
// that the loop turns.
#ifndef COFFER_ROUTES_H
#define COFFER_ROUTES_H

#include "web/web_server.h"

#define SOCKET_PATH "/v1/socket"

// At --http: health and metrics.
void routes_answer_monitor(void *node, const WebRequest *request, WebResponse *response);
// At --web.
void routes_answer_web(void *node, const WebRequest *request, WebResponse *response);

#endif
