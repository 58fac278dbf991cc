// The WebSocket frames that wait to be written to one connection, in batches. A batch is whole
// frames, and takes one write however many messages it holds; libwebsockets would take one for
// each. A long message comes in fragments, so that pings and pongs can pass it.
#ifndef COFFER_FRAMES_H
#define COFFER_FRAMES_H

#include "base/bytes.h"

#include <sys/queue.h>

enum { FRAMES_BYTES_MAX = 64 * 1024 }; // in a batch

typedef struct Batch {
    Buffer frames;
    size_t message_bytes; // without the frames' headers
    TAILQ_ENTRY(Batch) next;
} Batch;

typedef TAILQ_HEAD(Frames, Batch) Frames;

void frames_add_message(Frames *frames, Slice message);
// It goes ahead of all that waits.
void frames_add_ping(Frames *frames);
void frames_add_close(Frames *frames, uint16_t code, const char *text);
// Frees the first batch, which must exist.
void frames_remove_first(Frames *frames);
void frames_clear(Frames *frames);

#endif
