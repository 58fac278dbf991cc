// Gives a node the servers of --http, --web and --websocket, on its own loop.
#ifndef COFFER_UV_WEB_H
#define COFFER_UV_WEB_H

#include "program/routes.h"
#include "program/settings.h"

// All zeros before web_start. Each is NULL unless it was asked for.
typedef struct {
    WebServer *monitor;
    WebServer *site;
    WebServer *websocket;
    Tls *tls;
    Routes routes;
    int64_t monitor_connections;
    int64_t connections; // all others
} Web;

// Logs why it fails. Either way, the last two must follow.
bool web_start(Web *web, Node *node, const Settings *settings);
// Reads the certificate and its key again.
void web_reload(Web *web, const Log *log);
// After node_close, and before the loop runs again.
void web_close(Web *web);
// Once the loop has closed its handles.
void web_destroy(Web *web);

#endif
