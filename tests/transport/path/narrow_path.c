#include "narrow_path.h"

#include "base/alloc.h"
#include "base/bytes.h"

enum { PATH_MTU = 1280, IP_AND_UDP_HEADER_BYTES = 28, BUFFER_BYTES = 1024 * 1024 };

ENetAddress nth_loopback(uint8_t n, uint16_t port) {
    return (ENetAddress){ENET_HOST_TO_NET_32(0x7F000000U | n), port};
}

NarrowPath narrow_path_open(ENetAddress entrance, uint16_t server_port) {
    NarrowPath path = {enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM), entrance,
                       nth_loopback(1, server_port)};
    REQUIRE(enet_socket_bind(path.socket, &path.entrance) == 0 &&
            enet_socket_get_address(path.socket, &path.entrance) == 0 &&
            enet_socket_set_option(path.socket, ENET_SOCKOPT_NONBLOCK, 1) == 0 &&
            enet_socket_set_option(path.socket, ENET_SOCKOPT_RCVBUF, BUFFER_BYTES) == 0);
    return path;
}

void narrow_path_close(NarrowPath *path) {
    enet_socket_destroy(path->socket);
}

void narrow_path_relay(NarrowPath *path) {
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer room = {.data = bytes, .dataLength = sizeof bytes};
    ENetAddress from;
    for (int size; (size = enet_socket_receive(path->socket, &from, &room, 1)) > 0;) {
        ENetBuffer datagram = {.data = bytes, .dataLength = (size_t)size};
        bool is_down = from.port == path->server.port;
        if (is_down) {
            path->longest_down = MAX_OF(path->longest_down, datagram.dataLength);
        } else {
            path->longest_up = MAX_OF(path->longest_up, datagram.dataLength);
            path->client = from;
        }
        if (size + IP_AND_UDP_HEADER_BYTES <= PATH_MTU) {
            enet_socket_send(path->socket, is_down ? &path->client : &path->server, &datagram, 1);
        }
    }
}
