// What is served at each path. `node` is the Node. They run on its loop, so an answer also shows
// that the loop turns.
#ifndef COFFER_ROUTES_H
#define COFFER_ROUTES_H

#include "web/web_server.h"

#define SOCKET_PATH "/v1/socket"

// At --http: health and metrics.
void routes_answer_monitor(void *node, const WebRequest *request, WebResponse *response);
// At --websocket.
void routes_answer_socket(void *node, const WebRequest *request, WebResponse *response);
// At --web: the WebSocket, the API and the console.
void routes_answer_web(void *node, const WebRequest *request, WebResponse *response);
// The refusals at --web that no route has made.
void routes_refuse(void *node, WebStatus status, const char *cause, WebResponse *response);

#endif
