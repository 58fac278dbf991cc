// Many links to one server on one socket, for making load. A link that fails is only reported.
#ifndef COFFER_UDP_GROUP_H
#define COFFER_UDP_GROUP_H

#include "net/transport.h"

// Each call looks at all of a group's links, so groups are kept small.
enum { UDP_GROUP_LINKS = 64 };

typedef struct UdpGroup UdpGroup;

typedef struct {
    void *context;
    void (*opened)(void *context, size_t link);
    void (*received)(void *context, size_t link, Slice message);
    void (*closed)(void *context, size_t link, Reason reason);
} UdpGroupEvents;

// NULL on failure.
UdpGroup *udp_group_open(UdpGroupEvents events, Problem *problem);
void udp_group_close(UdpGroup *group);
int64_t udp_group_socket(const UdpGroup *group);

// Links are numbered from 0, in the order of these calls.
void udp_group_dial(UdpGroup *group, Address server);
void udp_group_send(UdpGroup *group, size_t link, Slice message);
// Reads, passes the events on, resends, and sends what is queued.
void udp_group_serve(UdpGroup *group);

#endif
