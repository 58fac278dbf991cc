// Borrowed bytes (Slice), owned bytes (Buffer) and a bounds-checked cursor (Reader).
// Integers are little-endian. What every request uses hundreds of times is inline.
#ifndef COFFER_BYTES_H
#define COFFER_BYTES_H

#include "base/require.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Slice;

// For "%.*s".
#define SLICE_ARGS(slice) (int)(slice).size, (slice).size ? (const char *)(slice).data : ""
#define SLICE_OF_ARRAY(array) ((Slice){(array), sizeof(array)})

// NULL gives the empty slice.
static inline Slice slice_of(const char *text) {
    return (Slice){(const uint8_t *)text, text ? strlen(text) : 0};
}

static inline Slice slice_from(Slice slice, size_t offset) {
    REQUIRE(offset <= slice.size);
    return offset ? (Slice){slice.data + offset, slice.size - offset} : slice;
}

static inline bool slice_equal(Slice a, Slice b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool slice_is(Slice slice, const char *text) {
    return slice_equal(slice, slice_of(text));
}

int slice_compare(Slice a, Slice b);

bool slice_starts_with(Slice slice, const char *prefix);
// Removes `prefix` from the front of `slice`, if it is there.
bool slice_strip(Slice *slice, const char *prefix);
// Copies into `text` and ends it with NUL. It must fit.
void slice_copy_text(Slice slice, char *text, size_t room);
char *slice_alloc_text(Slice slice);
PRINTF_LIKE(1) char *alloc_printf(const char *format, ...);

// All zeros is the empty buffer.
typedef struct {
    uint8_t *data;
    size_t size;
    size_t room;
    bool is_borrowed; // `data` is not its own to free
} Buffer;

// An empty buffer that uses the array until it outgrows it. That spares a hot path the heap. Free
// it as any other.
#define BUFFER_OVER(array) ((Buffer){(array), 0, sizeof(array), true})

void buffer_grow(Buffer *buffer, size_t room);

// Returns `size` new, unset bytes at the end.
static inline uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    // One byte more, so that buffer_text never moves the contents.
    if (buffer->data == NULL || buffer->size + size >= buffer->room) {
        buffer_grow(buffer, buffer->size + size + 1);
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

static inline void buffer_append(Buffer *buffer, Slice bytes) {
    if (bytes.size) {
        memcpy(buffer_extend(buffer, bytes.size), bytes.data, bytes.size);
    }
}

static inline void bytes_set(uint8_t *bytes, uint64_t value, size_t width) {
    REQUIRE(width == 8 || value >> (8 * width) == 0);
#pragma GCC unroll 8
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
}

static inline void buffer_put(Buffer *buffer, uint64_t value, size_t width) {
    bytes_set(buffer_extend(buffer, width), value, width);
}

static inline void buffer_put_at(Buffer *buffer, size_t offset, uint64_t value, size_t width) {
    REQUIRE(offset + width <= buffer->size);
    bytes_set(buffer->data + offset, value, width);
}

// The bytes behind their length, which takes `width` bytes.
static inline void buffer_put_sized(Buffer *buffer, Slice bytes, size_t width) {
    buffer_put(buffer, bytes.size, width);
    buffer_append(buffer, bytes);
}

static inline Slice buffer_slice(const Buffer *buffer) {
    return (Slice){buffer->data, buffer->size};
}

PRINTF_LIKE(2) void buffer_printf(Buffer *buffer, const char *format, ...);
VPRINTF_LIKE(2) void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);
// The contents as a C string, valid until the buffer changes.
char *buffer_text(Buffer *buffer);
void buffer_free(Buffer *buffer);
// Frees a Buffer that was itself allocated, as a map's values are.
void buffer_destroy(void *buffer);

// Reading past the end sets `failed` and gives zeros, so a caller checks once, at the end.
typedef struct {
    Slice rest;
    bool failed;
} Reader;

static inline Reader reader_of(Slice bytes) {
    return (Reader){.rest = bytes};
}

static inline Slice reader_bytes(Reader *reader, size_t size) {
    if (size > reader->rest.size) {
        *reader = (Reader){.failed = true};
        return (Slice){0};
    }
    Slice bytes = {reader->rest.data, size};
    reader->rest = slice_from(reader->rest, size);
    return bytes;
}

static inline uint64_t reader_int(Reader *reader, size_t width) {
    Slice bytes = reader_bytes(reader, width);
    uint64_t value = 0;
    if (bytes.size) {
#pragma GCC unroll 8
        for (size_t i = 0; i < width; i++) {
            value |= (uint64_t)bytes.data[i] << (8 * i);
        }
    }
    return value;
}

static inline Slice reader_sized(Reader *reader, size_t width) {
    return reader_bytes(reader, (size_t)reader_int(reader, width));
}

#endif
