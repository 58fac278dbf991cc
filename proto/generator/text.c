// Small steps that all writers share.
#include "generator/writers.h"

#include <string.h>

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

void put_godot_doc(Buffer *out, const char *indent, const char *text) {
    char *line_start = alloc_printf("%s## ", indent);
    bool is_in_code = false;
    buffer_printf(out, "%s##", indent);
    for (const char *at = text; *at; at += strspn(at, " ")) {
        Buffer word = {0};
        for (; *at && *at != ' '; at++) {
            if (*at == '`') {
                buffer_printf(&word, "%s", is_in_code ? "[/code]" : "[code]");
                is_in_code = !is_in_code;
            } else {
                buffer_printf(&word, "%c", *at);
            }
        }
        put_wrapped(out, line_start, buffer_slice(&word));
        buffer_free(&word);
    }
    buffer_printf(out, "\n");
    free(line_start);
}
