// All calls of libwebsockets. It owns each socket with its TLS, but is kept from reading one until
// a request for the WebSocket is next in it. From then on it has that connection to itself.
#ifndef COFFER_WEB_LIBRARY_H
#define COFFER_WEB_LIBRARY_H

#include "web/channel.h"
#include "web/connection.h"

bool library_start(WebServer *server, uv_loop_t *loop);
// Closes its handles. Run the loop until it is empty, and then destroy it.
void library_stop(WebServer *server);
void library_destroy(WebServer *server);
// Sets the connection's `wsi`. If it fails, the socket is closed.
bool library_adopt(WebConnection *connection, int socket);
Channel library_channel(const WebConnection *connection);
// Nobody else may poll the socket any more.
void library_take_over(WebConnection *connection);
// connection_forget follows, in a later turn of the loop.
void library_close(WebConnection *connection);

#endif
