// Two transports as one, so that an engine serves the links of both.
#ifndef COFFER_TRANSPORT_PAIR_H
#define COFFER_TRANSPORT_PAIR_H

#include "net/transport.h"

// Bits in the names of links, which tell their transports apart. ENet's have none.
#define LOCAL_LINK_MARK ((LinkId)1 << 62)
#define WEBSOCKET_LINK_MARK ((LinkId)2 << 62)
#define API_LINK_MARK ((LinkId)3 << 62)

// It takes both. Its address, socket and room are the first's; the second reads by itself. The
// second's links have all bits of the mark, and none of the first's has.
Transport *transport_pair(Transport *first, Transport *second, LinkId mark);

#endif
