#include "loopback/loopback.h"

#include <arpa/inet.h>
#include <unistd.h>

struct sockaddr_in loopback_address(uint16_t port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

int loopback_socket(int type, uint16_t port) {
    struct sockaddr_in address = loopback_address(port);
    int file = socket(AF_INET, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (file < 0) {
        return -1;
    }
    if (bind(file, (struct sockaddr *)&address, sizeof address) != 0) {
        close(file);
        return -1;
    }
    // Only after the bind, so that the port was nobody else's.
    setsockopt(file, SOL_SOCKET, SO_REUSEADDR, &(int){type == SOCK_STREAM}, sizeof(int));
    return file;
}

uint16_t loopback_port(int socket) {
    struct sockaddr_in address = {0};
    getsockname(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return ntohs(address.sin_port);
}

int loopback_reserve_port(uint16_t *port) {
    enum { FIRST_PORT = 30000, PORTS = 2768 };
    for (int tries = 0; tries < PORTS; tries++) {
        *port = (uint16_t)(FIRST_PORT + (getpid() + tries) % PORTS);
        int keeper = loopback_socket(SOCK_STREAM, *port);
        if (keeper < 0) {
            continue;
        }
        int probe = loopback_socket(SOCK_DGRAM, *port);
        if (probe >= 0) {
            close(probe);
            return keeper;
        }
        close(keeper);
    }
    return -1;
}
