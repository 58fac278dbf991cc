#include "rules/import_text.h"

#include "base/json_value.h"

#include <ctype.h>

static void copy_bytes(Buffer *out, Slice *text, size_t count) {
    buffer_append(out, (Slice){text->data, count});
    *text = slice_from(*text, count);
}

static void copy_white_space(Buffer *out, Slice *text) {
    while (text->size && isspace(text->data[0])) {
        copy_bytes(out, text, 1);
    }
}

// Its line breaks follow the string as well, so that a later fault is told with the right line.
static void put_as_string(Buffer *out, Slice value) {
    size_t line_breaks = 0;
    buffer_put(out, '"', 1);
    for (size_t i = 0; i < value.size; i++) {
        uint8_t byte = value.data[i];
        line_breaks += byte == '\n';
        if (byte < ' ') {
            buffer_printf(out, "\\u%04x", byte);
            continue;
        }
        if (byte == '"' || byte == '\\') {
            buffer_put(out, '\\', 1);
        }
        buffer_put(out, byte, 1);
    }
    buffer_put(out, '"', 1);
    memset(buffer_extend(out, line_breaks), '\n', line_breaks);
}

// Copies the text, with the value of each "data" made into a string that spells it.
static void quote_data(Buffer *out, Slice text) {
    while (text.size) {
        size_t length = text.data[0] == '"' ? json_value_length(text) : 1;
        bool is_data = slice_is((Slice){text.data, length}, "\"data\"");
        copy_bytes(out, &text, length);
        copy_white_space(out, &text);
        if (is_data && slice_starts_with(text, ":")) {
            copy_bytes(out, &text, 1);
            copy_white_space(out, &text);
            Slice value = {text.data, json_value_length(text)};
            put_as_string(out, value);
            text = slice_from(text, value.size);
        }
    }
}

// Checking data takes too long for the engine's thread. What passes here is marked as raw JSON.
static void check_data(cJSON *value) {
    for (cJSON *child = value->child; child; child = child->next) {
        Data *data = NULL;
        if (cJSON_IsString(child) && slice_is(slice_of(child->string), "data") &&
            data_accept(slice_of(child->valuestring), &data, &(Problem){0}) == REASON_OK &&
            slice_is(data_text(data), child->valuestring)) {
            child->type = cJSON_Raw;
        }
        data_release(data);
        check_data(child);
    }
}

cJSON *import_parse(Slice text, Problem *problem) {
    enum { VALUES_MAX = 500000 }; // the largest export has about 360,000
    Buffer quoted = {0};
    quote_data(&quoted, text);
    cJSON *top = json_parse_at_most(buffer_slice(&quoted), VALUES_MAX, problem);
    buffer_free(&quoted);
    if (top == NULL) {
        fail(problem, "line %s", problem->text);
        return NULL;
    }
    if (json_repeated_member(top, true)) {
        fail(problem, "an object gives a field twice");
        cJSON_Delete(top);
        return NULL;
    }
    check_data(top);
    return top;
}

bool import_read_data(const cJSON *member, Data **data, Problem *problem) {
    *data = NULL;
    if (member == NULL) {
        return true;
    }
    if (cJSON_IsRaw(member)) {
        *data = data_create(slice_of(member->valuestring));
        return true;
    }
    if (!cJSON_IsString(member)) {
        return fail(problem, "the name \"data\" must be written without escapes");
    }
    return data_accept(slice_of(member->valuestring), data, problem) == REASON_OK;
}
