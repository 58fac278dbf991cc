#include "net/resolver.h"

#include <netdb.h>
#include <netinet/in.h>
#include <string.h>

bool resolver_ask(const char *name, HostVisitor *visit, void *context) {
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int error = getaddrinfo(name, NULL, &wanted, &found);
    if (error) {
        // Any other error says that the name has no IPv4 address, for which systems have different
        // codes.
        return error != EAI_AGAIN && error != EAI_FAIL && error != EAI_MEMORY &&
               error != EAI_SYSTEM;
    }
    for (const struct addrinfo *entry = found; entry; entry = entry->ai_next) {
        struct sockaddr_in address;
        memcpy(&address, entry->ai_addr, sizeof address);
        visit(context, address.sin_addr.s_addr);
    }
    freeaddrinfo(found);
    return true;
}
