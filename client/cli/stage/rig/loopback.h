// The rig's sockets, which are all on 127.0.0.1.
#ifndef COFFER_LOOPBACK_H
#define COFFER_LOOPBACK_H

#include <netinet/in.h>
#include <sys/socket.h>

struct sockaddr_in loopback_address(uint16_t port);
// A non-blocking socket of that type, bound to the port, or with 0 to a free one; -1 on failure.
// While one for TCP does not listen, a server may listen on its port.
int loopback_socket(int type, uint16_t port);
uint16_t loopback_port(int socket);

#endif
