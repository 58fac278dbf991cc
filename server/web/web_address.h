// An IPv4 or IPv6 address with its TCP port, and which addresses and origins are this machine's
// own.
#ifndef COFFER_WEB_ADDRESS_H
#define COFFER_WEB_ADDRESS_H

#include "base/bytes.h"
#include "base/problem.h"

#include <netinet/in.h>
#include <sys/socket.h>

enum { WEB_ADDRESS_TEXT_BYTES = INET6_ADDRSTRLEN + 8 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} WebAddress;

// Reads "HOST:PORT" or "[IPV6]:PORT". A name stands for its IPv4 address, and may block.
bool web_address_parse(const char *text, WebAddress *address, Problem *problem);
void web_address_text(const WebAddress *address, char text[WEB_ADDRESS_TEXT_BYTES]);
uint16_t web_address_port(const WebAddress *address);
bool web_address_is_loopback(const WebAddress *address);
// Where this machine reaches a listener: at its own address, or on loopback if it listens on all.
WebAddress web_address_to_dial(const WebAddress *listener);

// Whether a browser's Origin header names a page that was served from loopback. No name is looked
// up, since its owner decides the answer. "null" is refused: any page can get it, in a sandbox.
bool origin_is_loopback(Slice origin);
// The same for a Host header.
bool host_is_loopback(Slice host);

#endif
