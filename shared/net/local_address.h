// Which of this machine's addresses a datagram was sent to, and sending from it. Left alone, a
// socket that listens on all of them answers from the one that its routes prefer, and a client
// ignores an answer that is not from the address that it dialled.
//
// This is IP_PKTINFO, which ENet does not offer. Addresses are in network byte order, and 0 leaves
// the choice to the routes.
#ifndef COFFER_LOCAL_ADDRESS_H
#define COFFER_LOCAL_ADDRESS_H

#include <enet/enet.h>
#include <stdbool.h>
#include <stdint.h>

// Makes the socket report the address with each datagram. Call it before the bind.
// After a failure, system_error gives the cause.
bool local_address_enable(ENetSocket socket);

// Looks at the next datagram, and leaves it to be read. False if there is none.
bool local_address_peek(ENetSocket socket, uint32_t *local);
// A datagram that cannot be sent is lost, as it might be on the way.
void local_address_send(ENetSocket socket, uint32_t local, ENetAddress to, ENetBuffer *parts,
                        size_t count);

#endif
