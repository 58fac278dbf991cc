#include "net/resolver.h"

#include <string.h>
#include <ws2tcpip.h>

bool resolver_ask(const char *name, HostVisitor *visit, void *context) {
    // The look-up may outlive the last client, which stops Winsock unless this holds it too.
    WSADATA winsock;
    if (WSAStartup(MAKEWORD(2, 2), &winsock) != 0) {
        return false;
    }
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int error = getaddrinfo(name, NULL, &wanted, &found);
    if (error == 0) {
        for (const struct addrinfo *entry = found; entry; entry = entry->ai_next) {
            struct sockaddr_in address;
            memcpy(&address, entry->ai_addr, sizeof address);
            visit(context, address.sin_addr.s_addr);
        }
        freeaddrinfo(found);
    }
    WSACleanup();
    return error == 0 || error == WSAHOST_NOT_FOUND || error == WSANO_DATA;
}
