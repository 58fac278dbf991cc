#include "base/json.h"

#include "base/alloc.h"
#include "base/map.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <locale.h>
#include <string.h>

// Looks at what follows a "\u".
static const char *escape_fault(Slice digits) {
    for (size_t i = 0; i < 4; i++) {
        if (i == digits.size || !isxdigit(digits.data[i])) {
            return "\\u needs four hexadecimal digits (a backslash itself is written \\\\)";
        }
    }
    return slice_strip(&digits, "0000") ? "\\u0000 is not allowed" : NULL;
}

static bool is_trailing_comma(Slice rest) {
    if (!slice_strip(&rest, ",")) {
        return false;
    }
    while (rest.size && isspace(rest.data[0])) {
        rest = slice_from(rest, 1);
    }
    return slice_strip(&rest, "]") || slice_strip(&rest, "}");
}

// Outside a string. An empty list or object makes the count one too high.
static bool precedes_value(uint8_t byte) {
    return byte == ',' || byte == '[' || byte == '{';
}

// Finds what cJSON would let through, or would not explain.
static const char *lexical_fault(Slice text, size_t *offset, size_t *values) {
    bool in_string = false;
    int depth = 0;
    for (*offset = 0; *offset < text.size; ++*offset) {
        Slice rest = slice_from(text, *offset);
        uint8_t byte = rest.data[0];
        const char *fault = NULL;
        if (byte == '"') {
            in_string = !in_string;
        } else if (in_string && byte == '\\') {
            fault = slice_strip(&rest, "\\u") ? escape_fault(rest) : NULL;
            ++*offset;
        } else if (in_string) {
            fault = byte == '\n' || byte == '\r' ? "a string is not closed on its line" : NULL;
        } else if (byte == '/') {
            fault = "JSON has no comments";
        } else if (is_trailing_comma(rest)) {
            fault = "a trailing comma: JSON has none before a closing bracket";
        } else {
            *values += precedes_value(byte);
            depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
            fault = depth > JSON_DEPTH_MAX ? "nested more than 64 deep" : NULL;
        }
        if (fault) {
            return fault;
        }
    }
    return in_string || depth > 0 ? "the JSON ends early: it is cut short, or a bracket is missing"
                                  : NULL;
}

static void describe_syntax_fault(Slice text, size_t offset, Problem *problem) {
    size_t start = offset;
    size_t end = offset;
    while (start > 0 && offset - start < 20 && text.data[start - 1] != '\n') {
        start--;
    }
    while (end < text.size && end - offset < 20 && text.data[end] != '\n') {
        end++;
    }
    Buffer near = {0};
    text_escape(&near, text_trim((Slice){text.data + start, end - start}));
    fail(problem, "%zu: not valid JSON near `%s`; look for a missing or extra comma or quote",
         text_line_at(text, offset), buffer_text(&near));
    buffer_free(&near);
}

cJSON *json_parse(Slice text, Problem *problem) {
    return json_parse_at_most(text, SIZE_MAX, problem);
}

cJSON *json_parse_at_most(Slice text, size_t values_max, Problem *problem) {
    if (!text_of_file(&text, problem)) {
        return NULL;
    }
    size_t offset = 0;
    size_t values = 0;
    const char *fault =
        text_trim(text).size ? lexical_fault(text, &offset, &values) : "there is no JSON";
    if (fault) {
        fail(problem, "%zu: %s", text_line_at(text, offset), fault);
        return NULL;
    }
    if (values > values_max) {
        fail(problem, "1: there are more than %zu values", values_max);
        return NULL;
    }
    char *copy = slice_alloc_text(text);
    const char *end = copy;
    errno = 0;
    cJSON *value = cJSON_ParseWithLengthOpts(copy, text.size + 1, &end, true);
    if (value == NULL && errno == ENOMEM) {
        fail(problem, "%zu: ran out of memory while reading this far",
             text_line_at(text, (size_t)(end - copy)));
    } else if (value == NULL) {
        describe_syntax_fault(text, (size_t)(end - copy), problem);
    }
    free(copy);
    return value;
}

const char *json_repeated_member(const cJSON *value, bool deep) {
    Map seen = {0};
    const char *repeated = NULL;
    for (cJSON *child = value->child; child && !repeated; child = child->next) {
        if (cJSON_IsObject(value)) {
            if (map_get(&seen, slice_of(child->string))) {
                repeated = child->string;
                break;
            }
            map_put(&seen, slice_of(child->string), child);
        }
        repeated = deep ? json_repeated_member(child, true) : NULL;
    }
    map_clear(&seen, NULL);
    return repeated;
}

cJSON *json_member(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

bool json_is_unset(const cJSON *value) {
    return value == NULL || cJSON_IsNull(value) ||
           (cJSON_IsString(value) && *value->valuestring == '\0');
}

bool json_int(const cJSON *value, int64_t least, int64_t most, int64_t *number) {
    if (!cJSON_IsNumber(value) || value->valuedouble < (double)least ||
        value->valuedouble > (double)most) {
        return false;
    }
    *number = (int64_t)value->valuedouble;
    return (double)*number == value->valuedouble;
}

void json_add_int(cJSON *object, const char *name, int64_t number) {
    Buffer digits = {0};
    buffer_printf(&digits, "%lld", (long long)number);
    cJSON_AddRawToObject(object, name, buffer_text(&digits));
    buffer_free(&digits);
}

typedef struct {
    char text[32];
} Digits;

static bool is_exact_with(int precision, double number, Digits *digits) {
    snprintf(digits->text, sizeof digits->text, "%.*g", precision, number);
    return strtod(digits->text, NULL) == number;
}

// cJSON prints 15 digits whenever those come close, which makes 0.30000000000000004 into 0.3.
static bool needs_more_digits(const cJSON *value) {
    return cJSON_IsNumber(value) && value->valuedouble != value->valueint &&
           !is_exact_with(DBL_DIG, value->valuedouble, &(Digits){0});
}

static bool has_long_number(const cJSON *value) {
    bool is_found = needs_more_digits(value);
    for (const cJSON *child = value->child; child && !is_found; child = child->next) {
        is_found = has_long_number(child);
    }
    return is_found;
}

static void spell_out_long_numbers(cJSON *value) {
    if (needs_more_digits(value)) {
        Digits digits;
        if (!is_exact_with(DBL_DIG + 1, value->valuedouble, &digits)) {
            is_exact_with(DBL_DECIMAL_DIG, value->valuedouble, &digits);
        }
        char *point = strchr(digits.text, *localeconv()->decimal_point);
        if (point) {
            *point = '.';
        }
        value->type = cJSON_Raw;
        value->valuestring = cJSON_malloc(sizeof digits);
        REQUIRE(value->valuestring != NULL);
        memcpy(value->valuestring, digits.text, sizeof digits);
    }
    for (cJSON *child = value->child; child; child = child->next) {
        spell_out_long_numbers(child);
    }
}

void json_print(Buffer *out, const cJSON *value) {
    cJSON *exact = NULL;
    if (has_long_number(value)) {
        exact = cJSON_Duplicate(value, true);
        REQUIRE(exact != NULL);
        spell_out_long_numbers(exact);
    }
    char *text = cJSON_PrintUnformatted(exact ? exact : value);
    REQUIRE(text != NULL);
    cJSON_Delete(exact);
    buffer_append(out, slice_of(text));
    cJSON_free(text);
}
