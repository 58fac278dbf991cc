#include "api/input.h"

#include "base/json.h"
#include "base/json_value.h"
#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>

enum { NAME_BYTES_SHOWN = 64 };

// For "%.*s".
#define NAME_ARGS(value)                                                                           \
    SLICE_ARGS(((Slice){(value).name.data, MIN_OF((value).name.size, NAME_BYTES_SHOWN)}))

void input_free(Input *input) {
    LIST_EACH (i, input->kept) {
        free(input->kept.at[i]);
    }
    free(input->kept.at);
    buffer_free(&input->detail);
}

void input_fail(Input *input, Reason reason, const char *format, ...) {
    REQUIRE(reason != REASON_OK);
    if (input->fault) {
        return;
    }
    input->fault = reason;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&input->detail, format, arguments);
    va_end(arguments);
}

Slice input_keep(Input *input, Buffer *bytes) {
    REQUIRE(!bytes->is_borrowed);
    Slice kept = buffer_slice(bytes);
    LIST_ADD(input->kept, bytes->data);
    *bytes = (Buffer){0};
    return kept;
}

static void skip_space(Slice *text) {
    while (text->size && text->data[0] && strchr(" \t\r\n", text->data[0])) {
        *text = slice_from(*text, 1);
    }
}

static bool skip_mark(Slice *text, const char *mark) {
    skip_space(text);
    return slice_strip(text, mark);
}

// Whoever asks for the value checks it.
static Slice take_value(Slice *text) {
    skip_space(text);
    Slice value = {text->data, json_value_length(*text)};
    *text = slice_from(*text, value.size);
    return value;
}

static void fail_syntax(Input *input, Value within, Slice rest) {
    input_fail(input, REASON_MALFORMED, "%.*s is not valid JSON, at byte %zu", NAME_ARGS(within),
               within.text.size - rest.size + 1);
}

static void add_member(Object *object, Value member) {
    for (size_t i = 0; i < object->count; i++) {
        if (slice_equal(object->members[i].name, member.name)) {
            input_fail(object->input, REASON_MALFORMED, "%.*s is given twice", NAME_ARGS(member));
        }
    }
    if (object->count == OBJECT_MEMBERS_MAX) {
        input_fail(object->input, REASON_MALFORMED, "an object has at most %d members",
                   OBJECT_MEMBERS_MAX);
    }
    if (!object->input->fault) {
        object->members[object->count++] = member;
    }
}

// Returns false for a fault in the syntax.
static bool read_member(Object *object, Slice *rest) {
    Slice name = take_value(rest);
    if (!slice_starts_with(name, "\"") || !skip_mark(rest, ":")) {
        return false;
    }
    Value member = {value_text(object->input, (Value){slice_of("a member's name"), name}),
                    take_value(rest)};
    add_member(object, member);
    return member.text.size > 0;
}

void object_of_value(Object *object, Input *input, Value value) {
    *object = (Object){input};
    Slice rest = value.text;
    if (input->fault || !value_is_given(value)) {
        return;
    }
    if (value.is_parameter || !skip_mark(&rest, "{")) {
        input_fail(input, REASON_MALFORMED, "%.*s must be a JSON object", NAME_ARGS(value));
        return;
    }
    bool is_sound = true;
    while (is_sound && !input->fault && !skip_mark(&rest, "}")) {
        is_sound = (object->count == 0 || skip_mark(&rest, ",")) && read_member(object, &rest);
    }
    skip_space(&rest);
    if (!is_sound || rest.size) {
        fail_syntax(input, value, rest);
    }
}

void object_of_body(Object *object, Input *input, Slice body) {
    slice_strip(&body, "\xEF\xBB\xBF");
    bool is_empty = text_trim(body).size == 0;
    object_of_value(object, input, (Value){slice_of("the body"), is_empty ? (Slice){0} : body});
}

void object_add_parameter(Object *object, Slice name, Slice text) {
    add_member(object, (Value){name, text.size ? text : (Slice){0}, true});
}

Value object_take_even_null(Object *object, const char *name) {
    for (size_t i = 0; i < object->count; i++) {
        if (slice_is(object->members[i].name, name)) {
            object->is_taken[i] = true;
            return object->members[i];
        }
    }
    return (Value){slice_of(name)};
}

Value object_take(Object *object, const char *name) {
    Value value = object_take_even_null(object, name);
    if (!value.is_parameter && slice_is(value.text, "null")) {
        value.text = (Slice){0};
    }
    return value;
}

Value object_take_limit(Object *object, const char *name) {
    Value value = object_take_even_null(object, name);
    bool is_empty = value.is_parameter
                        ? value.text.size == 0
                        : slice_is(value.text, "null") || slice_is(value.text, "\"\"");
    if (is_empty) {
        input_fail(object->input, REASON_MALFORMED, "%s is empty; give it a value, or leave it out",
                   name);
    }
    return value;
}

void object_finish(const Object *object) {
    for (size_t i = 0; i < object->count; i++) {
        if (!object->is_taken[i]) {
            input_fail(object->input, REASON_MALFORMED, "%.*s is not known here",
                       NAME_ARGS(object->members[i]));
        }
    }
}

Value value_require(Input *input, Value value) {
    if (!value_is_given(value)) {
        input_fail(input, REASON_MALFORMED, "%.*s is missing", NAME_ARGS(value));
    }
    return value;
}

Slice value_text(Input *input, Value value) {
    if (input->fault || !value_is_given(value)) {
        return (Slice){0};
    }
    if (value.is_parameter) {
        return value.text;
    }
    if (!slice_starts_with(value.text, "\"")) {
        input_fail(input, REASON_MALFORMED, "%.*s must be a string", NAME_ARGS(value));
        return (Slice){0};
    }
    Problem problem;
    cJSON *string = json_parse(value.text, &problem);
    if (string == NULL) {
        input_fail(input, REASON_MALFORMED, "%.*s%s", NAME_ARGS(value), strchr(problem.text, ':'));
        return (Slice){0};
    }
    Buffer text = {0};
    buffer_append(&text, slice_of(string->valuestring));
    cJSON_Delete(string);
    return input_keep(input, &text);
}

// Decimal digits without a leading zero. Some serializers write every number with ".0".
static bool read_whole_number(Slice text, int64_t *number, bool *fits) {
    bool is_negative = slice_strip(&text, "-");
    size_t digits = 0;
    *number = 0;
    *fits = true;
    for (; digits < text.size && isdigit(text.data[digits]); digits++) {
        int digit = text.data[digits] - '0';
        *fits = *fits && *number <= (INT64_MAX - digit) / 10;
        *number = *fits ? *number * 10 + digit : 0;
    }
    *number = is_negative ? -*number : *number;
    Slice fraction = slice_from(text, digits);
    return digits > 0 && (digits == 1 || text.data[0] != '0') &&
           (fraction.size == 0 || slice_is(fraction, ".0"));
}

int64_t value_integer(Input *input, Value value, int64_t least, int64_t most) {
    if (input->fault || !value_is_given(value)) {
        return 0;
    }
    Slice text = slice_starts_with(value.text, "\"") ? value_text(input, value) : value.text;
    int64_t number = 0;
    bool fits = false;
    if (!read_whole_number(text, &number, &fits)) {
        input_fail(input, REASON_MALFORMED, "%.*s must be a whole number", NAME_ARGS(value));
    } else if (!fits || number < least || number > most) {
        input_fail(input, REASON_OUT_OF_RANGE, "%.*s must be from %" PRId64 " to %" PRId64,
                   NAME_ARGS(value), least, most);
    }
    return input->fault ? 0 : number;
}

bool value_flag(Input *input, Value value) {
    if (value_is_given(value) && !slice_is(value.text, "true") && !slice_is(value.text, "false")) {
        input_fail(input, REASON_MALFORMED, "%.*s must be true or false", NAME_ARGS(value));
    }
    return !input->fault && slice_is(value.text, "true");
}

Values value_entries(Input *input, Value array, size_t most) {
    Values entries = {0};
    Slice rest = array.text;
    if (value_is_given(array) && (array.is_parameter || !skip_mark(&rest, "["))) {
        input_fail(input, REASON_MALFORMED, "%.*s must be an array", NAME_ARGS(array));
    }
    while (value_is_given(array) && !input->fault && !skip_mark(&rest, "]")) {
        if (rest.size == 0 || (entries.count && !skip_mark(&rest, ","))) {
            fail_syntax(input, array, rest);
        } else if (entries.count == most) {
            input_fail(input, REASON_OUT_OF_RANGE, "%.*s has at most %zu entries", NAME_ARGS(array),
                       most);
        } else {
            LIST_ADD(entries, (Value){array.name, take_value(&rest)});
        }
    }
    entries.count = input->fault ? 0 : entries.count;
    return entries;
}
