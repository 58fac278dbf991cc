// Gathers a request's body from the pieces in which it arrives. libwebsockets 4.1 does not know
// chunked ones.
#ifndef COFFER_BODY_H
#define COFFER_BODY_H

#include "base/bytes.h"

typedef enum {
    BODY_CHUNK_SIZE,
    BODY_DATA,
    BODY_CHUNK_END,
    BODY_TRAILER,
    // Nothing follows these.
    BODY_WHOLE,
    BODY_MALFORMED,
    BODY_TOO_LARGE,
} BodyStage;

typedef struct {
    BodyStage stage;
    bool is_chunked;
    size_t bytes_max;
    uint64_t promised; // further bytes of this chunk, or of a body without chunks
    Buffer line;       // between chunks
    Buffer bytes;
} Body;

Body body_of_length(uint64_t length, size_t bytes_max);
Body body_in_chunks(size_t bytes_max);
// Takes what belongs to the body off the front of `input`.
void body_take(Body *body, Slice *input);
void body_free(Body *body);

#endif
