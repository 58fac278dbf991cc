// Some WebSocket links to one server. Nothing happens to them between calls, and
// no call blocks, but for the look-up of a host's name in a dial.
#ifndef COFFER_WEBSOCKET_GROUP_H
#define COFFER_WEBSOCKET_GROUP_H

#include "base/bytes.h"
#include "proto/reasons.h"
#include "websocket/url.h"

typedef struct WebsocketGroup WebsocketGroup;

// How a link ended.
typedef struct {
    Reason reason;    // the server's own word, which proves nothing, or else the link's
    Problem cause;    // empty, unless it never opened
    bool is_hopeless; // another dial would fail in the same way
} WebsocketEnd;

// These may call websocket_group_send and websocket_group_socket.
typedef struct {
    void *context;
    void (*opened)(void *context, size_t link);
    void (*received)(void *context, size_t link, Slice message);
    void (*closed)(void *context, size_t link, const WebsocketEnd *end);
} WebsocketEvents;

// With room for that many links.
WebsocketGroup *websocket_group_open(const WebsocketUrl *url, size_t links, WebsocketEvents events);
// Closes its links, and reports nothing more. Accepts NULL.
void websocket_group_close(WebsocketGroup *group);

// Links are numbered from 0, in the order of these calls.
void websocket_group_dial(WebsocketGroup *group);
// -1 once the link has closed.
int websocket_group_socket(const WebsocketGroup *group, size_t link);

// These two queue, and pass over a link that is not open.
void websocket_group_send(WebsocketGroup *group, size_t link, Slice message);
void websocket_group_ping(WebsocketGroup *group, size_t link);
// Sends what is queued, and reads nothing.
void websocket_group_flush(WebsocketGroup *group);
// Reads, passes the events on, and flushes. Returns whether any data or pong came.
bool websocket_group_serve(WebsocketGroup *group);

#endif
