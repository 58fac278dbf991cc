// What is served at each path. `routes` is a Routes. They run on the node's loop, so an answer also
// shows that the loop turns.
#ifndef COFFER_ROUTES_H
#define COFFER_ROUTES_H

#include "program/api_routes.h"

#define SOCKET_PATH "/v1/socket"

typedef struct {
    Node *node;
    Api *api; // NULL without --web
} Routes;

// At --http: health and metrics.
void routes_answer_monitor(void *routes, const WebRequest *request, WebResponse *response);
// At --websocket.
void routes_answer_socket(void *routes, const WebRequest *request, WebResponse *response);
// At --web: the WebSocket, the API and the console.
void routes_answer_web(void *routes, const WebRequest *request, WebResponse *response);
// The refusals at --web that no route has made.
void routes_refuse(void *routes, WebStatus status, const char *cause, WebResponse *response);

#endif
