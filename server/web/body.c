#include "web/body.h"

#include "base/alloc.h"

#include <ctype.h>
#include <openssl/crypto.h>

enum { LINE_BYTES_MAX = 1024, SIZE_DIGITS_MAX = 16 };

static void promise(Body *body, uint64_t bytes, BodyStage if_none) {
    body->promised = bytes;
    if (bytes > body->bytes_max - body->bytes.size) {
        body->stage = BODY_TOO_LARGE;
    } else {
        body->stage = bytes ? BODY_DATA : if_none;
    }
}

Body body_of_length(uint64_t length, size_t bytes_max) {
    Body body = {.bytes_max = bytes_max};
    promise(&body, length, BODY_WHOLE);
    return body;
}

Body body_in_chunks(size_t bytes_max) {
    return (Body){BODY_CHUNK_SIZE, .is_chunked = true, .bytes_max = bytes_max};
}

static void take_data(Body *body, Slice *input) {
    size_t size = (size_t)MIN_OF(body->promised, input->size);
    buffer_append(&body->bytes, (Slice){input->data, size});
    *input = slice_from(*input, size);
    body->promised -= size;
    if (body->promised == 0) {
        body->stage = body->is_chunked ? BODY_CHUNK_END : BODY_WHOLE;
    }
}

// Extensions, after a semicolon, are ignored.
static void read_chunk_size(Body *body, Slice line) {
    uint64_t size = 0;
    size_t digits = 0;
    for (; digits < MIN_OF(line.size, SIZE_DIGITS_MAX) && isxdigit(line.data[digits]); digits++) {
        size = size * 16 + (uint64_t)OPENSSL_hexchar2int(line.data[digits]);
    }
    if (digits && (digits == line.size || line.data[digits] == ';')) {
        promise(body, size, BODY_TRAILER);
    } else {
        body->stage = BODY_MALFORMED;
    }
}

// A trailer is refused, since it could hold a header that must not be ignored.
static void read_line(Body *body, Slice line) {
    if (body->stage == BODY_CHUNK_SIZE) {
        read_chunk_size(body, line);
    } else if (line.size) {
        body->stage = BODY_MALFORMED;
    } else {
        body->stage = body->stage == BODY_CHUNK_END ? BODY_CHUNK_SIZE : BODY_WHOLE;
    }
}

// CR and LF come only together, so that no proxy can find another end.
static void take_line_byte(Body *body, uint8_t byte) {
    Buffer *line = &body->line;
    bool follows_return = line->size && line->data[line->size - 1] == '\r';
    if (follows_return != (byte == '\n') || line->size == LINE_BYTES_MAX) {
        body->stage = BODY_MALFORMED;
    } else if (byte == '\n') {
        read_line(body, (Slice){line->data, line->size - 1});
        line->size = 0;
    } else {
        buffer_put(line, byte, 1);
    }
}

void body_take(Body *body, Slice *input) {
    while (input->size && body->stage < BODY_WHOLE) {
        if (body->stage == BODY_DATA) {
            take_data(body, input);
        } else {
            take_line_byte(body, input->data[0]);
            *input = slice_from(*input, 1);
        }
    }
}

void body_free(Body *body) {
    buffer_free(&body->line);
    buffer_free(&body->bytes);
    *body = (Body){0};
}
