#include "base/bytes.h"

#include "base/alloc.h"

#include <string.h>

int slice_compare(Slice a, Slice b) {
    int order = a.size && b.size ? memcmp(a.data, b.data, MIN_OF(a.size, b.size)) : 0;
    if (order) {
        return order;
    }
    return (a.size > b.size) - (a.size < b.size);
}

bool slice_starts_with(Slice slice, const char *prefix) {
    size_t size = strlen(prefix);
    return slice_is((Slice){slice.data, MIN_OF(size, slice.size)}, prefix);
}

bool slice_strip(Slice *slice, const char *prefix) {
    if (!slice_starts_with(*slice, prefix)) {
        return false;
    }
    *slice = slice_from(*slice, strlen(prefix));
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

void buffer_grow(Buffer *buffer, size_t room) {
    if (!buffer->is_borrowed) {
        buffer->data = alloc_room(buffer->data, MAX_OF(room, 64), &buffer->room, 1);
        return;
    }
    REQUIRE(buffer->data != NULL);
    Buffer own = {.size = buffer->size};
    own.data = alloc_room(NULL, MAX_OF(room, buffer->room), &own.room, 1);
    memcpy(own.data, buffer->data, buffer->size);
    *buffer = own;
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

void buffer_free(Buffer *buffer) {
    if (buffer->data && !buffer->is_borrowed) {
        free(buffer->data);
    }
    *buffer = (Buffer){0};
}

void buffer_destroy(void *buffer) {
    buffer_free(buffer);
    free(buffer);
}

char *alloc_printf(const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return buffer_text(&text);
}
