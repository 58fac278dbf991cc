// The system's resolver of host names. posix/ and windows/ each implement it.
#ifndef COFFER_NET_RESOLVER_H
#define COFFER_NET_RESOLVER_H

#include <stdbool.h>
#include <stdint.h>

typedef void HostVisitor(void *context, uint32_t host);

// Blocks, and visits each IPv4 address of the name, in network byte order. A name may have none.
// False if the resolver has failed, which says nothing about the name.
bool resolver_ask(const char *name, HostVisitor *visit, void *context);

#endif
