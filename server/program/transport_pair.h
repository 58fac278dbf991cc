// Two transports as one, so that an engine serves the links of both.
#ifndef COFFER_TRANSPORT_PAIR_H
#define COFFER_TRANSPORT_PAIR_H

#include "net/transport.h"

// Is set in the names of the second's links, and in none of the first's.
#define SECOND_TRANSPORT_MARK ((LinkId)1 << 63)

// It takes both. Its address, socket and room are the first's; the second reads by itself.
Transport *transport_pair(Transport *first, Transport *second);

#endif
