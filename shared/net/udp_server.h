// The transport over ENet. It sees to it that a slot which is half open or closing is soon free
// again, and that no stranger makes ENet allocate much.
#ifndef COFFER_UDP_SERVER_H
#define COFFER_UDP_SERVER_H

#include "net/transport.h"

// NULL if the address cannot be used, or the ENet that is linked is the wrong one.
Transport *udp_server_open(Address address, int64_t players, LinkEvents events, Problem *problem);

// The bytes that the kernel keeps of datagrams that wait to be read: as asked for, and as granted.
typedef struct {
    int64_t wanted;
    int64_t granted;
} SocketBuffer;

// Only cofferd asks, so Windows lacks it.
SocketBuffer udp_server_buffer(const Transport *transport);

#endif
