// /healthz, /readyz and /metrics, through libmicrohttpd on the node's own loop. An answer therefore
// also shows that the loop turns. An address that cannot be used stops the server from starting.
#ifndef COFFER_UV_HTTP_H
#define COFFER_UV_HTTP_H

#include "program/node.h"

typedef struct Http Http;

// Logs why it fails.
Http *http_start(Node *node);
// Once the loop has closed its handles. Accepts NULL.
void http_destroy(Http *http);

#endif
