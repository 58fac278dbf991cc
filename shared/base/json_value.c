#include "base/json_value.h"

#include "base/alloc.h"
#include "base/json.h"
#include "base/text.h"

#include <inttypes.h>

static bool is_any_of(uint8_t byte, const char *bytes) {
    return byte && strchr(bytes, byte);
}

static bool starts_with_any(Slice text, const char *bytes) {
    return text.size && is_any_of(text.data[0], bytes);
}

// Of a string with its quotes, a number, a word, or else one byte.
static size_t token_length(Slice text) {
    static const char SEPARATORS[] = " \t\r\n[]{}:,\"";
    size_t end = 1;
    if (text.data[0] == '"') {
        while (end < text.size && text.data[end] != '"') {
            end += text.data[end] == '\\' ? 2 : 1;
        }
        return MIN_OF(end + 1, text.size);
    }
    while (!is_any_of(text.data[0], SEPARATORS) && end < text.size &&
           !is_any_of(text.data[end], SEPARATORS)) {
        end++;
    }
    return end;
}

static Slice take_token(Slice *text) {
    Slice token = {text->data, token_length(*text)};
    *text = slice_from(*text, token.size);
    return token;
}

size_t json_value_length(Slice text) {
    Slice rest = text;
    int64_t depth = 0;
    while (rest.size && (depth > 0 || rest.size == text.size)) {
        Slice token = take_token(&rest);
        depth += starts_with_any(token, "[{") - starts_with_any(token, "]}");
    }
    return text.size - rest.size;
}

static Slice take_digits(Slice *text) {
    Slice digits = {text->data, 0};
    for (; starts_with_any(*text, "0123456789"); *text = slice_from(*text, 1)) {
        digits.size++;
    }
    return digits;
}

typedef struct {
    bool is_negative;
    Slice whole;
    Slice fraction;
    int64_t exponent;
} Number;

// cJSON would also take 01 and 1. for numbers.
static bool read_number(Slice token, Number *number) {
    *number = (Number){.is_negative = slice_strip(&token, "-")};
    number->whole = take_digits(&token);
    bool is_sound = number->whole.size == 1 || (number->whole.size && number->whole.data[0] != '0');
    if (slice_strip(&token, ".")) {
        number->fraction = take_digits(&token);
        is_sound &= number->fraction.size > 0;
    }
    if (slice_strip(&token, "e") || slice_strip(&token, "E")) {
        bool is_small = !slice_strip(&token, "+") && slice_strip(&token, "-");
        is_sound &= text_to_int(take_digits(&token), &number->exponent);
        number->exponent = MIN_OF(number->exponent, INT64_MAX / 2) * (is_small ? -1 : 1);
    }
    return is_sound && token.size == 0;
}

// As its digits without zeros at either end, and a power of ten.
static void put_number(Buffer *out, Number number) {
    Buffer all = {0};
    buffer_append(&all, number.whole);
    buffer_append(&all, number.fraction);
    Slice digits = buffer_slice(&all);
    int64_t exponent = number.exponent - (int64_t)number.fraction.size;
    while (slice_strip(&digits, "0")) {
    }
    for (; digits.size && digits.data[digits.size - 1] == '0'; digits.size--) {
        exponent++;
    }
    buffer_printf(out, "#%s%.*se%" PRId64 ";", number.is_negative && digits.size ? "-" : "",
                  SLICE_ARGS(digits), digits.size ? exponent : 0);
    buffer_free(&all);
}

typedef LIST(Number) Numbers;

static bool is_strict(Slice token, Numbers *numbers) {
    if (starts_with_any(token, "-0123456789")) {
        LIST_ADD(*numbers, (Number){0});
        return read_number(token, &numbers->at[numbers->count - 1]);
    }
    if (token.data[0] != '"') {
        return starts_with_any(token, " \t\r\n[]{}:,") || slice_is(token, "true") ||
               slice_is(token, "false") || slice_is(token, "null");
    }
    for (size_t i = 0; i < token.size; i++) {
        if (token.data[i] < ' ') {
            return false;
        }
    }
    return true;
}

// Looks for what cJSON has let through, and collects the numbers in the order written.
static bool check_tokens(Slice text, Numbers *numbers, Problem *problem) {
    for (Slice rest = text; rest.size;) {
        if (!is_strict(take_token(&rest), numbers)) {
            return fail(problem, "%zu: a number is misspelt, or a control character is not escaped",
                        text_line_at(text, text.size - rest.size));
        }
    }
    return true;
}

// Gives each number, in place of its value, its position among all.
static void number_numbers(cJSON *value, int *next) {
    if (cJSON_IsNumber(value)) {
        value->valueint = (*next)++;
    }
    for (cJSON *child = value->child; child; child = child->next) {
        number_numbers(child, next);
    }
}

static void put_text(Buffer *out, const char *text) {
    buffer_put(out, '"', 1);
    buffer_append(out, slice_of(text));
    buffer_put(out, 0, 1);
}

static int compare_members(const void *a, const void *b) {
    return strcmp((*(const cJSON *const *)a)->string, (*(const cJSON *const *)b)->string);
}

static void put_value(Buffer *out, const cJSON *value, const Numbers *numbers);

static void put_children(Buffer *out, const cJSON *value, const Numbers *numbers) {
    LIST(const cJSON *) children = {0};
    for (const cJSON *child = value->child; child; child = child->next) {
        LIST_ADD(children, child);
    }
    bool is_object = cJSON_IsObject(value);
    if (is_object && children.count) {
        qsort((void *)children.at, children.count, sizeof(cJSON *), compare_members);
    }
    buffer_put(out, is_object ? '{' : '[', 1);
    LIST_EACH (i, children) {
        if (is_object) {
            put_text(out, children.at[i]->string);
        }
        put_value(out, children.at[i], numbers);
    }
    buffer_put(out, ']', 1);
    free((void *)children.at);
}

static void put_value(Buffer *out, const cJSON *value, const Numbers *numbers) {
    if (cJSON_IsNumber(value)) {
        REQUIRE(numbers->at && (size_t)value->valueint < numbers->count);
        put_number(out, numbers->at[value->valueint]);
    } else if (cJSON_IsString(value)) {
        put_text(out, value->valuestring);
    } else if (cJSON_IsBool(value)) {
        buffer_put(out, cJSON_IsTrue(value) ? 't' : 'f', 1);
    } else if (cJSON_IsNull(value)) {
        buffer_put(out, 'n', 1);
    } else {
        put_children(out, value, numbers);
    }
}

bool json_put_canonical(Buffer *out, Slice text, Problem *problem) {
    cJSON *value = json_parse(text, problem);
    Numbers numbers = {0};
    bool is_sound =
        value && check_tokens(text, &numbers, problem) &&
        (!json_repeated_member(value, true) || fail(problem, "1: an object gives a member twice"));
    if (is_sound) {
        number_numbers(value, &(int){0});
        put_value(out, value, &numbers);
    }
    free(numbers.at);
    cJSON_Delete(value);
    return is_sound;
}
