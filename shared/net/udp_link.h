// A client's one link to its server, over ENet. Each has a socket of its own, so nothing of an
// earlier link can arrive on a later one. It never times out by itself: ENet's timeout would fire
// after a long frame, so the user judges silence.
#ifndef COFFER_UDP_LINK_H
#define COFFER_UDP_LINK_H

#include "net/transport.h"

typedef struct UdpLink UdpLink;

// Around all use of links. The first fails if the ENet that is linked is the wrong one.
bool udp_links_start(void);
void udp_links_stop(void);

// NULL if there is no socket to be had.
UdpLink *udp_link_dial(Address server);
void udp_link_hang_up(UdpLink *link);
int64_t udp_link_socket(const UdpLink *link);

// The first message leaves at once. Those behind it share a datagram, at the next flush.
void udp_link_send(UdpLink *link, Slice message);
void udp_link_flush(UdpLink *link);

// Reads the socket, resends, and pings that often. Returns whether the server was heard.
bool udp_link_read(UdpLink *link, int64_t ping_ms);

typedef struct {
    enum { UDP_LINK_NOTHING, UDP_LINK_OPENED, UDP_LINK_RECEIVED, UDP_LINK_CLOSED } type;
    Slice message; // valid until the next event, or the hang-up
    Reason reason; // of a close: the link's own word, which proves nothing
} UdpLinkEvent;

// Whether the last read brought an event.
bool udp_link_has_event(const UdpLink *link);
// The oldest event of what has been read.
UdpLinkEvent udp_link_next_event(UdpLink *link);

#endif
