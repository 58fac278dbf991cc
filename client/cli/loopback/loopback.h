// Sockets on 127.0.0.1, for the servers and proxies that tests start.
#ifndef COFFER_LOOPBACK_H
#define COFFER_LOOPBACK_H

#include <netinet/in.h>
#include <sys/socket.h>

struct sockaddr_in loopback_address(uint16_t port);
// A non-blocking socket of that type, bound to the port, or with 0 to a free one; -1 on failure.
// While one for TCP does not listen, a server may listen on its port.
int loopback_socket(int type, uint16_t port);
uint16_t loopback_port(int socket);
// Finds a UDP port that no other socket takes while its server is down. It is below those that the
// system hands out, and other callers see that it is taken by the TCP port of the same number.
// Returns that TCP socket, to close when the port is no longer needed, or -1 if none is free.
int loopback_reserve_port(uint16_t *port);

#endif
