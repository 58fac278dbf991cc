#include "language/words.h"

#include "base/json_value.h"
#include "base/text.h"

#include <string.h>

// Takes a space of any kind that editors put in text off the front.
static bool skip_space(Slice *line) {
    return slice_strip(line, " ") || slice_strip(line, "\t") || slice_strip(line, "\u00a0") ||
           slice_strip(line, "\u3000");
}

static bool take_word(Slice *line, Buffer *word, Problem *problem) {
    bool is_quoted = false;
    bool is_braced = false; // {a=1, b=2} is one word
    while (line->size && (is_quoted || is_braced || !skip_space(line))) {
        if (is_braced && skip_space(line)) {
            continue;
        }
        is_braced = !is_quoted && line->data[0] != '}' && (is_braced || line->data[0] == '{');
        if (slice_strip(line, "\"")) {
            is_quoted = !is_quoted;
        } else if (is_quoted && slice_strip(line, "\\\"")) {
            buffer_put(word, '"', 1);
        } else if (is_quoted && slice_strip(line, "\\\\")) {
            buffer_put(word, '\\', 1);
        } else {
            buffer_put(word, line->data[0], 1);
            *line = slice_from(*line, 1);
        }
    }
    if (is_quoted || is_braced) {
        return fail(problem, is_quoted ? "a quote is not closed" : "a { is not closed");
    }
    return text_is_printable(buffer_slice(word)) ||
           fail(problem, "the line holds a control character, or is not UTF-8");
}

// Whether the text's quotes and brackets close. If they do not, a byte after it counts as well.
static bool does_json_close(Slice text) {
    Buffer longer = {0};
    buffer_append(&longer, text);
    buffer_put(&longer, ' ', 1);
    bool does_close = json_value_length(buffer_slice(&longer)) <= text.size;
    buffer_free(&longer);
    return does_close;
}

// A value that does not close runs up to the line's last arrow, so that its refusal can be tested.
static size_t unclosed_json_length(Slice line) {
    for (size_t end = line.size; end > 0; end--) {
        if (slice_starts_with(slice_from(line, end), " -> ")) {
            return end;
        }
    }
    return line.size;
}

// What clings to the end of a value is part of the word, and makes it invalid.
static bool take_json(Slice *line, Buffer *word, Problem *problem) {
    size_t end = 0;
    if (line->data[0] == '{' || line->data[0] == '[' || line->data[0] == '"') {
        end = does_json_close(*line) ? json_value_length(*line) : unclosed_json_length(*line);
    }
    buffer_append(word, (Slice){line->data, end});
    for (*line = slice_from(*line, end); line->size && !skip_space(line);) {
        buffer_put(word, line->data[0], 1);
        *line = slice_from(*line, 1);
    }
    return strlen(buffer_text(word)) == word->size || fail(problem, "the line holds a NUL");
}

bool words_split(Slice line, bool (*is_json_next)(const Words *words), Words *words,
                 Problem *problem) {
    if (line.size > LINE_BYTES_MAX) {
        return fail(problem, "the line is over %d bytes", LINE_BYTES_MAX);
    }
    bool is_sound = true;
    // A comment starts only where a word would, so that a#1 and a#2 are different words.
    while (is_sound && line.size && line.data[0] != '#') {
        if (!skip_space(&line)) {
            Buffer word = {0};
            is_sound = is_json_next(words) ? take_json(&line, &word, problem)
                                           : take_word(&line, &word, problem);
            LIST_ADD(*words, buffer_text(&word));
        }
    }
    return is_sound;
}

void words_join(Buffer *out, char *const *words, size_t count, const char *json) {
    for (size_t i = 0; i < count; i++) {
        bool is_quoted = words[i] != json && (words[i][0] == '\0' || strpbrk(words[i], " #"));
        const char *quote = is_quoted ? "\"" : "";
        buffer_printf(out, "%s%s%s%s", i ? " " : "", quote, words[i], quote);
    }
}

void words_prepend(Words *words, const char *word) {
    LIST_ADD(*words, NULL);
    memmove(words->at + 1, words->at, (words->count - 1) * sizeof *words->at);
    words->at[0] = alloc_text(word);
}

void words_free(Words *words) {
    LIST_EACH (i, *words) {
        free(words->at[i]);
    }
    free(words->at);
    *words = (Words){0};
}

bool next_line(Slice *text, Slice *line) {
    if (text->size == 0) {
        return false;
    }
    *line = (Slice){text->data, 0};
    while (line->size < text->size && text->data[line->size] != '\n' &&
           text->data[line->size] != '\r') {
        line->size++;
    }
    *text = slice_from(*text, line->size);
    slice_strip(text, "\r");
    slice_strip(text, "\n");
    return true;
}
