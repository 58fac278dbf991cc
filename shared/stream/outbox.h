// What waits to be written to one connection, in pieces that are freed as they leave.
#ifndef COFFER_OUTBOX_H
#define COFFER_OUTBOX_H

#include "stream/channel.h"

#include <sys/queue.h>

typedef struct {
    STAILQ_HEAD(, OutboxPiece) pieces;
    size_t written;   // of the first piece
    size_t held;      // the bytes of all pieces
    size_t *all_held; // the same, with other outboxes; or NULL
    uint64_t delivered;
} Outbox;

void outbox_init(Outbox *outbox, size_t *all_held);
// Takes the buffer over. `payload` of its bytes will count as delivered.
void outbox_add(Outbox *outbox, Buffer bytes, size_t payload);
// Writes one turn's share, and returns as channel_write does.
ssize_t outbox_write(Outbox *outbox, Channel channel);
void outbox_clear(Outbox *outbox);

#endif
