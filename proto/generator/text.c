// Small steps that all writers share.
#include "generator/writers.h"

void put_pattern(Buffer *out, const char *pattern, const char *name) {
    for (const char *at = pattern; *at; at++) {
        buffer_append(out, *at == '$' ? slice_of(name) : (Slice){(const uint8_t *)at, 1});
    }
}

void put_wrapped(Buffer *out, const char *indent, Slice text) {
    size_t column = 0;
    while (column < out->size && out->data[out->size - column - 1] != '\n') {
        column++;
    }
    if (column + 1 + text.size > LINE_COLUMNS_MAX) {
        buffer_printf(out, "\n%s", indent);
    } else {
        buffer_printf(out, " ");
    }
    buffer_append(out, text);
}
