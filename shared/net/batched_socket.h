// A UDP socket that reads and writes datagrams by the batch, for any number of stock ENet hosts.
// ENet would make one system call for each datagram, and wants a socket for each host. A datagram
// that is too long, or cannot be sent, is lost, as it might be on the way.
#ifndef COFFER_BATCHED_SOCKET_H
#define COFFER_BATCHED_SOCKET_H

#include "net/enet_link.h"

enum { BATCH_DATAGRAMS = 64 };

typedef struct BatchedSocket BatchedSocket;

typedef struct Datagram {
    ENetAddress from;
    uint32_t to; // the local address
    uint8_t *bytes;
    size_t size;
    struct Datagram *next;
} Datagram;

// Takes the socket.
BatchedSocket *batched_socket_create(ENetSocket socket);
void batched_socket_close(BatchedSocket *shared);

// The `data` of each peer must point to a uint32_t: the local address from which it is answered.
ENetHost *batched_socket_host_create(BatchedSocket *shared, size_t peers, size_t inbound_bytes_max);
void batched_socket_host_destroy(ENetHost *host);

// What has arrived, as a list that lasts until the next call.
Datagram *batched_socket_receive(BatchedSocket *shared);
// Lets the host resend, and read those datagrams, and passes on all its events. Acknowledgements
// wait for the next flush, so that they can share a datagram with the reply.
void batched_socket_serve(BatchedSocket *shared, ENetHost *host, Datagram *datagrams,
                          EventHandler *handle, void *context);
void batched_socket_flush_host(BatchedSocket *shared, ENetHost *host);
// Any other call that may make the host send goes between these two.
void batched_socket_enter(BatchedSocket *shared, ENetHost *host);
void batched_socket_leave(void);
// Sends what has been gathered.
void batched_socket_send(BatchedSocket *shared);

#endif
