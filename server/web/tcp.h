// What the web server needs of TCP beyond reading and writing. This is Linux's own in places.
#ifndef COFFER_TCP_H
#define COFFER_TCP_H

#include "web/web_address.h"

// Returns a listening socket that never blocks, or -1. It fills in a port of 0. [::] serves IPv4
// too.
int tcp_listen(WebAddress *address, Problem *problem);
// The bytes that have arrived in all, and those of them that wait to be read.
uint64_t tcp_bytes_received(int socket);
uint64_t tcp_bytes_unread(int socket);
// Ends both directions. What the peer has yet to take is forgotten when the socket is closed.
void tcp_abandon(int socket);

#endif
