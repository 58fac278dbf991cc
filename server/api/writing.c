#include "api/writing.h"

#include <inttypes.h>
#include <utf8proc.h>

static void put_string(Buffer *out, Slice text) {
    buffer_put(out, '"', 1);
    while (text.size) {
        utf8proc_int32_t letter = 0;
        utf8proc_ssize_t length = utf8proc_iterate(text.data, (utf8proc_ssize_t)text.size, &letter);
        if (length < 0) {
            buffer_append(out, slice_of("\\ufffd"));
            length = 1;
        } else if (letter < ' ') {
            buffer_printf(out, "\\u%04x", (unsigned)letter);
        } else if (letter == '"' || letter == '\\') {
            buffer_printf(out, "\\%c", letter);
        } else {
            buffer_append(out, (Slice){text.data, (size_t)length});
        }
        text = slice_from(text, (size_t)length);
    }
    buffer_put(out, '"', 1);
}

// No value ends with one of these bytes, so a comma is due after any other.
static void begin_value(Buffer *out, const char *name) {
    if (out->size && !strchr("{[", out->data[out->size - 1])) {
        buffer_put(out, ',', 1);
    }
    if (name) {
        put_string(out, slice_of(name));
        buffer_put(out, ':', 1);
    }
}

void put_object(Buffer *out, const char *name) {
    put_json(out, name, slice_of("{"));
}

void end_object(Buffer *out) {
    buffer_put(out, '}', 1);
}

void put_array(Buffer *out, const char *name) {
    put_json(out, name, slice_of("["));
}

void end_array(Buffer *out) {
    buffer_put(out, ']', 1);
}

void put_integer(Buffer *out, const char *name, int64_t number) {
    begin_value(out, name);
    bool is_exact = number >= -JSON_EXACT_MAX && number <= JSON_EXACT_MAX;
    buffer_printf(out, is_exact ? "%" PRId64 : "\"%" PRId64 "\"", number);
}

void put_flag(Buffer *out, const char *name, bool flag) {
    put_json(out, name, slice_of(flag ? "true" : "false"));
}

void put_text(Buffer *out, const char *name, Slice text) {
    begin_value(out, name);
    put_string(out, text);
}

void put_word(Buffer *out, const char *name, const char *text) {
    put_text(out, name, slice_of(text));
}

void put_json(Buffer *out, const char *name, Slice json) {
    REQUIRE(json.size > 0);
    begin_value(out, name);
    buffer_append(out, json);
}

void put_null(Buffer *out, const char *name) {
    put_json(out, name, slice_of("null"));
}

void put_integer_if_any(Buffer *out, const char *name, int64_t number) {
    if (number) {
        put_integer(out, name, number);
    }
}

void put_text_if_any(Buffer *out, const char *name, Slice text) {
    if (text.size) {
        put_text(out, name, text);
    }
}

void put_text_or_null(Buffer *out, const char *name, Slice text) {
    if (text.size) {
        put_text(out, name, text);
    } else {
        put_null(out, name);
    }
}
