// A UDP socket that reads and writes datagrams by the batch, for any number of stock ENet hosts.
// ENet would make one system call for each datagram, and wants a socket for each host.
#ifndef COFFER_PORT_H
#define COFFER_PORT_H

#include "link/link.h"

// Each call into a host looks at all of its peers, so hosts are kept small.
enum { PORT_BATCH = 64, HOST_PEERS = 64 };

typedef struct Port Port;

typedef struct Datagram {
    ENetAddress from;
    uint8_t *bytes;
    size_t size;
    struct Datagram *next;
} Datagram;

// NULL, with errno set, on failure.
Port *port_open(ENetAddress address);
void port_close(Port *port);
ENetSocket port_socket(const Port *port);
ENetAddress port_address(const Port *port);
// What the kernel has granted of SOCKET_BUFFER_BYTES, for datagrams that wait to be read.
int64_t port_buffer_bytes(const Port *port);

ENetHost *port_host_create(Port *port, size_t peers, size_t inbound_bytes_max);
void port_host_destroy(ENetHost *host);

// What has arrived, as a list that lasts until the next call.
Datagram *port_receive(Port *port);

typedef void EventHandler(void *context, const ENetEvent *event);

// Lets the host resend, and read those datagrams, and passes on all its events. Acknowledgements
// wait for the next flush, so that they can share a datagram with the reply.
void port_serve(Port *port, ENetHost *host, Datagram *datagrams, EventHandler *handle,
                void *context);
void port_flush_host(Port *port, ENetHost *host);
// Sends what those two have gathered.
void port_send(Port *port);

#endif
