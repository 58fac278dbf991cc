#include "generator/header_tokens.h"

#include "base/text.h"

#include <ctype.h>

typedef struct {
    Tokens *tokens;
    Slice rest;
    Token next; // its line and comments, so far
    bool is_line_blank;
    int open_conditions;
    Problem *problem;
} Scanner;

static bool is_word_byte(uint8_t byte) {
    return isalnum(byte) || byte == '_';
}

bool token_is_word(const Token *token) {
    return token->text.size && is_word_byte(token->text.data[0]) && !isdigit(token->text.data[0]);
}

// The size of the text if the mark is not in it.
static size_t offset_of(Slice text, const char *mark) {
    size_t offset = 0;
    while (offset < text.size && !slice_starts_with(slice_from(text, offset), mark)) {
        offset++;
    }
    return offset;
}

static Slice take(Scanner *scanner, size_t size) {
    Slice taken = {scanner->rest.data, size};
    scanner->rest = slice_from(scanner->rest, size);
    for (size_t i = 0; i < size; i++) {
        scanner->next.line += taken.data[i] == '\n';
    }
    return taken;
}

static void add_token(Scanner *scanner, size_t size) {
    Token token = scanner->next;
    token.text = take(scanner, size);
    LIST_ADD(*scanner->tokens, token);
    scanner->next.above = (Slice){0};
}

static bool skip_past(Scanner *scanner, const char *mark, Slice *skipped) {
    size_t offset = offset_of(scanner->rest, mark);
    if (offset == scanner->rest.size) {
        return fail(scanner->problem, "%zu: %s is missing", scanner->next.line, mark);
    }
    *skipped = take(scanner, offset);
    take(scanner, strlen(mark));
    return true;
}

static bool scan_comment(Scanner *scanner) {
    Tokens *tokens = scanner->tokens;
    bool is_behind = tokens->count && tokens->at[tokens->count - 1].line == scanner->next.line;
    Slice comment = {0};
    if (!skip_past(scanner, "*/", &comment)) {
        return false;
    }
    if (is_behind) {
        tokens->at[tokens->count - 1].behind = comment;
    } else if (slice_strip(&comment, " ---- ")) {
        scanner->next.section = (Slice){comment.data, offset_of(comment, "\n")};
    } else {
        scanner->next.above = scanner->next.group = comment;
    }
    return true;
}

// An include guard has no value, and the export macro is for C compilers alone.
static bool defines_constant(Slice line) {
    size_t name_size = offset_of(line, " ");
    return name_size < line.size && !slice_starts_with(line, "COFFER_API ");
}

static bool scan_directive(Scanner *scanner) {
    Slice line = text_trim((Slice){scanner->rest.data, offset_of(scanner->rest, "\n")});
    size_t size = line.size;
    if (slice_is(line, "#ifdef __cplusplus")) {
        return skip_past(scanner, "#endif", &line);
    }
    if (slice_strip(&line, "#define ") && defines_constant(line)) {
        add_token(scanner, strlen("#define"));
        return true;
    }
    scanner->open_conditions += slice_starts_with(line, "#if") - slice_starts_with(line, "#endif");
    take(scanner, size);
    return true;
}

static bool scan_token(Scanner *scanner) {
    Slice rest = scanner->rest;
    // The one condition is the include guard.
    if (scanner->open_conditions > 1) {
        return fail(scanner->problem, "%zu: a binding cannot have a declaration under #if",
                    scanner->next.line);
    }
    size_t size = 1;
    if (rest.data[0] == '"') {
        size = MIN_OF(offset_of(slice_from(rest, 1), "\"") + 2, rest.size);
    }
    while (is_word_byte(rest.data[0]) && size < rest.size && is_word_byte(rest.data[size])) {
        size++;
    }
    add_token(scanner, size);
    return true;
}

static void scan_space(Scanner *scanner) {
    if (take(scanner, 1).data[0] != '\n') {
        return;
    }
    if (scanner->is_line_blank) {
        scanner->next.above = scanner->next.group = (Slice){0};
    }
    scanner->is_line_blank = true;
}

bool tokens_read(Tokens *tokens, Slice text, Problem *problem) {
    Scanner scanner = {tokens, text, .next.line = 1, .problem = problem};
    bool is_read = text_of_file(&scanner.rest, problem);
    while (is_read && scanner.rest.size) {
        if (isspace(scanner.rest.data[0])) {
            scan_space(&scanner);
            continue;
        }
        scanner.is_line_blank = false;
        if (slice_strip(&scanner.rest, "/*")) {
            is_read = scan_comment(&scanner);
        } else if (scanner.rest.data[0] == '#') {
            is_read = scan_directive(&scanner);
        } else {
            is_read = scan_token(&scanner);
        }
    }
    add_token(&scanner, 0);
    return is_read;
}
