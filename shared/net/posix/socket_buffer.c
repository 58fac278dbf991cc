#include "net/enet_link.h"
#include "net/udp_server.h"

SocketBuffer udp_server_buffer(const Transport *transport) {
    int bytes = 0;
    getsockopt((ENetSocket)transport->socket, SOL_SOCKET, SO_RCVBUF, &bytes,
               &(socklen_t){sizeof bytes});
    return (SocketBuffer){SOCKET_BUFFER_BYTES, bytes / 2}; // Linux doubles what it grants
}
