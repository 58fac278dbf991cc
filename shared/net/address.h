// An IPv4 address with its port. A name is looked up at once, which may block.
#ifndef COFFER_ADDRESS_H
#define COFFER_ADDRESS_H

#include "base/problem.h"

#include <stdint.h>

enum { ADDRESS_TEXT_BYTES = 24 };

typedef struct {
    uint32_t host; // in network byte order; 0 is every address of this machine
    uint16_t port;
} Address;

// Reads "HOST:PORT".
bool address_parse(const char *text, Address *address, Problem *problem);
void address_text(Address address, char text[ADDRESS_TEXT_BYTES]);
bool address_is_loopback(Address address);

#endif
