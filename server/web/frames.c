#include "web/frames.h"

#include "base/alloc.h"

// RFC 6455, section 5.2.
enum {
    CONTINUATION = 0x0,
    BINARY = 0x2,
    CLOSE = 0x8,
    PING = 0x9,
    FINAL = 0x80,
    SHORT_LENGTH_MAX = 125,
    TWO_BYTE_LENGTH = 126,
    HEADER_BYTES = 4,
    PAYLOAD_BYTES_MAX = FRAMES_BYTES_MAX - HEADER_BYTES,
};

_Static_assert(PAYLOAD_BYTES_MAX <= UINT16_MAX, "a frame's length must fit in two bytes");

static void put_big_endian(Buffer *out, uint16_t value) {
    buffer_put(out, value >> 8, 1);
    buffer_put(out, value & 0xff, 1);
}

static void put_frame(Batch *batch, uint8_t kind, Slice payload) {
    buffer_put(&batch->frames, kind, 1);
    if (payload.size <= SHORT_LENGTH_MAX) {
        buffer_put(&batch->frames, payload.size, 1);
    } else {
        buffer_put(&batch->frames, TWO_BYTE_LENGTH, 1);
        put_big_endian(&batch->frames, (uint16_t)payload.size);
    }
    buffer_append(&batch->frames, payload);
}

static Batch *batch_with_room(Frames *frames, size_t payload_size) {
    Batch *last = TAILQ_LAST(frames, Frames);
    if (last == NULL || last->frames.size + HEADER_BYTES + payload_size > FRAMES_BYTES_MAX) {
        last = NEW(Batch);
        TAILQ_INSERT_TAIL(frames, last, next);
    }
    return last;
}

void frames_add_message(Frames *frames, Slice message) {
    Reader reader = reader_of(message);
    uint8_t opcode = BINARY;
    do {
        Slice payload = reader_bytes(&reader, MIN_OF(reader.rest.size, PAYLOAD_BYTES_MAX));
        Batch *batch = batch_with_room(frames, payload.size);
        put_frame(batch, reader.rest.size ? opcode : opcode | FINAL, payload);
        batch->message_bytes += payload.size;
        opcode = CONTINUATION;
    } while (reader.rest.size);
}

// It has a payload, since libwebsockets does not report an empty pong.
void frames_add_ping(Frames *frames) {
    Batch *batch = NEW(Batch);
    put_frame(batch, PING | FINAL, slice_of("?"));
    TAILQ_INSERT_HEAD(frames, batch, next);
}

void frames_add_close(Frames *frames, uint16_t code, const char *text) {
    Buffer payload = {0};
    put_big_endian(&payload, code);
    buffer_append(&payload, slice_of(text));
    REQUIRE(payload.size <= SHORT_LENGTH_MAX);
    put_frame(batch_with_room(frames, payload.size), CLOSE | FINAL, buffer_slice(&payload));
    buffer_free(&payload);
}

static void batch_destroy(Batch *batch) {
    buffer_free(&batch->frames);
    free(batch);
}

void frames_remove_first(Frames *frames) {
    Batch *first = TAILQ_FIRST(frames);
    TAILQ_REMOVE(frames, first, next);
    batch_destroy(first);
}

void frames_clear(Frames *frames) {
    for (Batch *batch = TAILQ_FIRST(frames), *following; batch; batch = following) {
        following = TAILQ_NEXT(batch, next);
        batch_destroy(batch);
    }
    TAILQ_INIT(frames);
}
