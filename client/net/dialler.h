// Gets a link to HOST:PORT, without blocking. A name is looked up anew for each dial, so a server
// that has moved is followed; if the resolver fails or is slow, its last addresses serve. They are
// dialled one after another while the earlier ones still ring, and the first to answer wins.
#ifndef COFFER_DIALLER_H
#define COFFER_DIALLER_H

#include "net/udp_link.h"

typedef struct Dialler Dialler;

// Whether the text has the form HOST:PORT. Nothing is looked up.
bool dialler_accepts(const char *address);

// The address must be one that it accepts.
Dialler *dialler_create(const char *address);
// Accepts NULL.
void dialler_destroy(Dialler *dialler);
const char *dialler_address(const Dialler *dialler);

// A dial has no deadline of its own: it lasts until it has an outcome, or is stopped.
void dialler_start(Dialler *dialler);
void dialler_stop(Dialler *dialler);
// The server that answered last was of no use, so the next dial starts with the address after its.
void dialler_pass_over(Dialler *dialler);

// All zeros while the dial goes on.
typedef struct {
    UdpLink *link;  // which the caller now owns; it has been read, and has an event
    Reason failure; // REASON_BAD_ADDRESS or REASON_UNREACHABLE
} DialOutcome;

// Call in each round of a dial. `ping_ms` is at most a quarter of the time that the dial will get.
DialOutcome dialler_advance(Dialler *dialler, int64_t ping_ms);
// Whether it has no address to dial until the resolver answers.
bool dialler_awaits_resolver(const Dialler *dialler);
// Of the address that was dialled last, or -1.
int64_t dialler_socket(const Dialler *dialler);

#endif
