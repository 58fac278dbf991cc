#include "base/text.h"

#include "base/alloc.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

enum { STRAY_BYTE = -1, COMPARED_BYTES_MAX = 64 };

// Takes one character off the front of `text`.
static int32_t next_character(Slice *text) {
    int32_t character = 0;
    utf8proc_ssize_t size = utf8proc_iterate(text->data, (utf8proc_ssize_t)text->size, &character);
    *text = slice_from(*text, size > 0 ? (size_t)size : 1);
    return size > 0 ? character : STRAY_BYTE;
}

// Unicode promises never to change its control characters. To ask utf8proc would link all its
// tables, which are larger than the rest of a browser's client.
static bool is_printable(int32_t character) {
    return (character >= 0x20 && character < 0x7f) || character > 0x9f;
}

bool text_is_printable(Slice text) {
    // Nearly every name on the wire is plain ASCII.
    while (text.size && text.data[0] >= ' ' && text.data[0] <= '~') {
        text = (Slice){text.data + 1, text.size - 1};
    }
    while (text.size) {
        if (!is_printable(next_character(&text))) {
            return false;
        }
    }
    return true;
}

void text_escape(Buffer *out, Slice text) {
    while (text.size) {
        const uint8_t *start = text.data;
        bool printable = is_printable(next_character(&text));
        for (const uint8_t *byte = start; byte < text.data; byte++) {
            if (printable) {
                buffer_put(out, *byte, 1);
            } else {
                buffer_printf(out, "\\x%02x", *byte);
            }
        }
    }
}

void text_fold(Buffer *out, Slice text) {
    char *original = slice_alloc_text(text);
    char *folded = (char *)utf8proc_NFKC_Casefold((const uint8_t *)original);
    REQUIRE(folded != NULL);
    buffer_append(out, slice_of(folded));
    free(folded);
    free(original);
}

void text_fold_each(Buffer *out, Slice text) {
    enum { PARTS_MAX = 32 }; // Unicode's longest decomposition has 18
    const utf8proc_option_t options =
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    while (text.size) {
        int32_t parts[PARTS_MAX];
        utf8proc_ssize_t count =
            utf8proc_decompose_char(next_character(&text), parts, PARTS_MAX, options, &(int){0});
        REQUIRE(count >= 0 && count <= PARTS_MAX);
        for (utf8proc_ssize_t i = 0; i < count; i++) {
            uint8_t bytes[4];
            buffer_append(out, (Slice){bytes, (size_t)utf8proc_encode_char(parts[i], bytes)});
        }
    }
}

size_t text_width(Slice text) {
    size_t width = 0;
    while (text.size) {
        int32_t character = next_character(&text);
        width += character == STRAY_BYTE ? 1 : (size_t)utf8proc_charwidth(character);
    }
    return width;
}

bool text_of_file(Slice *contents, Problem *problem) {
    if (slice_strip(contents, "\xff\xfe") || slice_strip(contents, "\xfe\xff")) {
        return fail(problem, "1: the file is UTF-16; save it as UTF-8");
    }
    slice_strip(contents, "\xef\xbb\xbf");
    for (Slice rest = *contents; rest.size;) {
        size_t offset = contents->size - rest.size;
        int32_t character = next_character(&rest);
        if (character == STRAY_BYTE || character == 0) {
            return fail(problem, "%zu: %s; save the file as UTF-8", text_line_at(*contents, offset),
                        character ? "a byte that is not UTF-8" : "a NUL byte");
        }
    }
    return true;
}

size_t text_line_at(Slice text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset && i < text.size; i++) {
        bool lone_return = text.data[i] == '\r' && (i + 1 == text.size || text.data[i + 1] != '\n');
        line += text.data[i] == '\n' || lone_return;
    }
    return line;
}

Slice text_cut(Slice text, size_t bytes_max) {
    if (text.size <= bytes_max) {
        return text;
    }
    text.size = bytes_max;
    while (text.size && (text.data[text.size] & 0xC0) == 0x80) {
        text.size--;
    }
    return text;
}

Slice text_trim(Slice text) {
    while (text.size && isspace(text.data[0])) {
        text = slice_from(text, 1);
    }
    while (text.size && isspace(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

bool text_to_int(Slice text, int64_t *value) {
    char *copy = slice_alloc_text(text);
    char *end = NULL;
    *value = strtoll(copy, &end, 10);
    bool whole = text.size > 0 && !isspace(text.data[0]) && end == copy + text.size;
    free(copy);
    return whole;
}

// Levenshtein's distance, ignoring case.
static size_t edit_distance(const char *a, const char *b) {
    size_t a_size = MIN_OF(strlen(a), COMPARED_BYTES_MAX);
    size_t b_size = MIN_OF(strlen(b), COMPARED_BYTES_MAX);
    size_t row[COMPARED_BYTES_MAX + 1];
    for (size_t j = 0; j <= b_size; j++) {
        row[j] = j;
    }
    for (size_t i = 1; i <= a_size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_size; j++) {
            size_t replaced = diagonal + (tolower((uint8_t)a[i - 1]) != tolower((uint8_t)b[j - 1]));
            diagonal = row[j];
            row[j] = MIN_OF(replaced, MIN_OF(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_size];
}

Suggestion suggestion_for(const char *word) {
    return (Suggestion){.word = word, .distance = SIZE_MAX};
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t distance = edit_distance(suggestion->word, candidate);
    // "stack" is nearer to "max_stack" than its four edits say.
    if (distance > 2 && strlen(suggestion->word) > 3 && strstr(candidate, suggestion->word)) {
        distance = 2;
    }
    if (distance < suggestion->distance) {
        suggestion->nearest = candidate;
        suggestion->distance = distance;
    }
}

bool suggestion_is_close(const Suggestion *suggestion) {
    return suggestion->nearest && suggestion->distance <= 1 + strlen(suggestion->word) / 3;
}
