// Opens one WebSocket: connects to each of the host's addresses in turn until one answers, shakes
// hands if it is wss, and asks for the upgrade. Only the look-up of the host's name blocks.
#ifndef COFFER_WEBSOCKET_DIAL_H
#define COFFER_WEBSOCKET_DIAL_H

#include "stream/channel.h"
#include "websocket/group.h"

typedef struct Dial Dial;

// It keeps `*channel` up to date, whose socket is -1 while there is none. The caller closes that.
// `tls` is NULL for ws. All three must outlast it.
Dial *dial_start(const WebsocketUrl *url, SSL_CTX *tls, Channel *channel);
// True once the WebSocket is open, and `frames` then has what came with the answer. If it has
// failed, `end` has a reason.
bool dial_go_on(Dial *dial, Buffer *frames, WebsocketEnd *end);
// Accepts NULL.
void dial_destroy(Dial *dial);

#endif
