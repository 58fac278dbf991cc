// Reads one connection from the outside, as only a holder of the server's secret can. Show it each
// direction's messages in order; after the challenge, a direction may be left out.
#ifndef COFFER_WIRETAP_H
#define COFFER_WIRETAP_H

#include "proto/seal.h"

// Start with the secret, and all else zero.
typedef struct {
    const char *secret;
    Buffer challenge;
    Seal as_server;
    Seal as_client;
    Buffer sections;
} Wiretap;

// These give the message's sections, which are valid until the next call. They give none for a
// message that does not open.
Slice wiretap_from_server(Wiretap *tap, Slice message);
Slice wiretap_from_client(Wiretap *tap, Slice message);

// Frees all, and leaves it ready for another connection.
void wiretap_reset(Wiretap *tap);

#endif
