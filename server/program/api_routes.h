// The HTTP API's door: it finds a request's route, and checks its method, ticket and role. All that
// comes before the body is read, so that a stranger costs next to nothing.
#ifndef COFFER_API_ROUTES_H
#define COFFER_API_ROUTES_H

#include "node/node.h"
#include "web/web_server.h"

#define API_PREFIX "/v1/"

typedef struct Api Api;

// Call it once the node has all its other transports. It may not be used after node_close.
Api *api_open(Node *node);
void api_destroy(Api *api); // accepts NULL

// For any path that starts with API_PREFIX.
void api_answer(Api *api, const WebRequest *request, WebResponse *response);
// Words a refusal of the web server's own as a problem.
void api_refuse(WebStatus status, const char *cause, WebResponse *response);

#endif
