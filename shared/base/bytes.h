// Borrowed bytes (Slice), owned bytes (Buffer) and a bounds-checked cursor (Reader).
// Integers are little-endian.
#ifndef COFFER_BYTES_H
#define COFFER_BYTES_H

#include "require.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Slice;

// For "%.*s".
#define SLICE_ARGS(slice) (int)(slice).size, (slice).size ? (const char *)(slice).data : ""
#define SLICE_OF_ARRAY(array) ((Slice){(array), sizeof(array)})

// NULL gives the empty slice.
Slice slice_of(const char *text);
Slice slice_from(Slice slice, size_t offset);
int slice_compare(Slice a, Slice b);
bool slice_equal(Slice a, Slice b);
bool slice_is(Slice slice, const char *text);
// Removes `prefix` from the front of `slice`, if it is there.
bool slice_strip(Slice *slice, const char *prefix);
// Copies into `text` and ends it with NUL. It must fit.
void slice_copy_text(Slice slice, char *text, size_t room);
char *slice_alloc_text(Slice slice);

// All zeros is the empty buffer.
typedef struct {
    uint8_t *data;
    size_t size;
    size_t room;
} Buffer;

// Returns `size` new, unset bytes at the end.
uint8_t *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, Slice bytes);
void buffer_put(Buffer *buffer, uint64_t value, size_t width);
void buffer_put_at(Buffer *buffer, size_t offset, uint64_t value, size_t width);
// The bytes behind their length, which takes `width` bytes.
void buffer_put_sized(Buffer *buffer, Slice bytes, size_t width);
PRINTF_LIKE(2) void buffer_printf(Buffer *buffer, const char *format, ...);
VPRINTF_LIKE(2) void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);
// The contents as a C string, valid until the buffer changes.
char *buffer_text(Buffer *buffer);
Slice buffer_slice(const Buffer *buffer);
void buffer_free(Buffer *buffer);

// Reading past the end sets `failed` and gives zeros, so a caller checks once, at the end.
typedef struct {
    Slice rest;
    bool failed;
} Reader;

Reader reader_of(Slice bytes);
Slice reader_bytes(Reader *reader, size_t size);
uint64_t reader_int(Reader *reader, size_t width);
Slice reader_sized(Reader *reader, size_t width);

#endif
