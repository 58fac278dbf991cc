// An IPv4 address with its port, and the text that names one.
#ifndef COFFER_ADDRESS_H
#define COFFER_ADDRESS_H

#include "base/bytes.h"
#include "base/problem.h"

#include <stdint.h>

enum { ADDRESS_TEXT_BYTES = 24 };

typedef struct {
    uint32_t host; // in network byte order; 0 is every address of this machine
    uint16_t port;
} Address;

// Takes "HOST:PORT" apart. The host may be any text but the empty one.
bool address_split(const char *text, Slice *host, uint16_t *port);
// Whether it is shaped like a name or an IPv4 address: labels of letters, digits, `-` and `_`.
bool is_host_name(Slice host);
// Reads an IPv4 address. False for a name.
bool host_from_numbers(const char *text, uint32_t *host);

// Reads "HOST:PORT". A name is looked up at once, which may block.
bool address_parse(const char *text, Address *address, Problem *problem);
void address_text(Address address, char text[ADDRESS_TEXT_BYTES]);
bool address_is_loopback(Address address);

#endif
