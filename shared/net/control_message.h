// What local_address.h does, for those who make their own POSIX system calls. A message that is to
// be received needs a ControlMessage as its `msg_control`.
#ifndef COFFER_CONTROL_MESSAGE_H
#define COFFER_CONTROL_MESSAGE_H

#include <stdalign.h>
#include <stdint.h>
#include <sys/socket.h>

typedef struct {
    alignas(size_t) uint8_t bytes[32];
} ControlMessage;

uint32_t local_address_get(struct msghdr *received);
void local_address_put(struct msghdr *message, ControlMessage *control, uint32_t local);

#endif
