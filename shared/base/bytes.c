#include "bytes.h"

#include "alloc.h"

#include <string.h>

Slice slice_of(const char *text) {
    return (Slice){(const uint8_t *)text, text ? strlen(text) : 0};
}

Slice slice_from(Slice slice, size_t offset) {
    REQUIRE(offset <= slice.size);
    return offset ? (Slice){slice.data + offset, slice.size - offset} : slice;
}

int slice_compare(Slice a, Slice b) {
    int order = a.size && b.size ? memcmp(a.data, b.data, MIN_OF(a.size, b.size)) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool slice_equal(Slice a, Slice b) {
    return a.size == b.size && slice_compare(a, b) == 0;
}

bool slice_is(Slice slice, const char *text) {
    return slice_equal(slice, slice_of(text));
}

bool slice_strip(Slice *slice, const char *prefix) {
    size_t size = strlen(prefix);
    if (!slice_is((Slice){slice->data, MIN_OF(size, slice->size)}, prefix)) {
        return false;
    }
    *slice = slice_from(*slice, size);
    return true;
}

void slice_copy_text(Slice slice, char *text, size_t room) {
    REQUIRE(slice.size < room);
    if (slice.size) {
        memcpy(text, slice.data, slice.size);
    }
    text[slice.size] = '\0';
}

char *slice_alloc_text(Slice slice) {
    char *text = alloc_zeroed(slice.size + 1, 1);
    slice_copy_text(slice, text, slice.size + 1);
    return text;
}

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    // One byte more, so that buffer_text never moves the contents.
    size_t needed = buffer->size + size + 1;
    if (buffer->data == NULL || needed > buffer->room) {
        buffer->data = alloc_room(buffer->data, MAX_OF(needed, 64), &buffer->room, 1);
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void buffer_append(Buffer *buffer, Slice bytes) {
    if (bytes.size) {
        memcpy(buffer_extend(buffer, bytes.size), bytes.data, bytes.size);
    }
}

void buffer_put(Buffer *buffer, uint64_t value, size_t width) {
    buffer_extend(buffer, width);
    buffer_put_at(buffer, buffer->size - width, value, width);
}

void buffer_put_at(Buffer *buffer, size_t offset, uint64_t value, size_t width) {
    REQUIRE(offset + width <= buffer->size && (width == 8 || value >> (8 * width) == 0));
    for (size_t i = 0; i < width; i++) {
        buffer->data[offset + i] = (uint8_t)(value >> (8 * i));
    }
}

void buffer_put_sized(Buffer *buffer, Slice bytes, size_t width) {
    buffer_put(buffer, bytes.size, width);
    buffer_append(buffer, bytes);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int size = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    REQUIRE(size >= 0);
    vsnprintf((char *)buffer_extend(buffer, (size_t)size), (size_t)size + 1, format, arguments);
}

char *buffer_text(Buffer *buffer) {
    *buffer_extend(buffer, 0) = '\0';
    return (char *)buffer->data;
}

Slice buffer_slice(const Buffer *buffer) {
    return (Slice){buffer->data, buffer->size};
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

Reader reader_of(Slice bytes) {
    return (Reader){.rest = bytes};
}

Slice reader_bytes(Reader *reader, size_t size) {
    if (size > reader->rest.size) {
        *reader = (Reader){.failed = true};
        return (Slice){0};
    }
    Slice bytes = {reader->rest.data, size};
    reader->rest = slice_from(reader->rest, size);
    return bytes;
}

uint64_t reader_int(Reader *reader, size_t width) {
    Slice bytes = reader_bytes(reader, width);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        value |= (uint64_t)bytes.data[i] << (8 * i);
    }
    return value;
}

Slice reader_sized(Reader *reader, size_t width) {
    return reader_bytes(reader, (size_t)reader_int(reader, width));
}
