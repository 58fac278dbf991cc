#include "generator/header.h"

#include "base/text.h"
#include "generator/header_tokens.h"

#include <ctype.h>

static const char *const BUILT_IN_TYPES[] = {"void",    "bool",    "char",    "unsigned", "double",
                                             "uint8_t", "int32_t", "int64_t", "size_t"};

// After a failure every step does nothing, so a caller checks once, at the end.
typedef struct {
    Header *header;
    const char *file;
    const Token *at;
    Problem *problem;
    bool has_failed;
} Parser;

static void *owned(Parser *parser, void *allocation) {
    LIST_ADD(parser->header->allocations, allocation);
    return allocation;
}

static void expected(Parser *parser, const char *what) {
    if (!parser->has_failed) {
        fail(parser->problem, "%s:%zu: expected %s, but found \"%.*s\"", parser->file,
             parser->at->line, what, SLICE_ARGS(parser->at->text));
    }
    parser->has_failed = true;
}

static bool accept(Parser *parser, const char *text) {
    bool is_next = !parser->has_failed && slice_is(parser->at->text, text);
    parser->at += is_next;
    return is_next;
}

static void expect(Parser *parser, const char *text) {
    if (!accept(parser, text)) {
        expected(parser, text);
    }
}

static const char *parse_name(Parser *parser) {
    if (parser->has_failed || !token_is_word(parser->at)) {
        expected(parser, "a name");
        return "";
    }
    return owned(parser, slice_alloc_text(parser->at++->text));
}

// Appends the words, without the star that starts each later line.
static void put_words(Buffer *out, Slice comment) {
    bool is_word_start = true;
    for (size_t i = 0; i < comment.size; i++) {
        if (isspace(comment.data[i])) {
            is_word_start = true;
            i += slice_starts_with(slice_from(comment, i), "\n *") ? 2 : 0;
            continue;
        }
        buffer_printf(out, "%s%c", is_word_start && out->size ? " " : "", comment.data[i]);
        is_word_start = false;
    }
}

static const char *words_of(Parser *parser, Slice above, Slice behind) {
    Buffer words = {0};
    put_words(&words, above);
    put_words(&words, behind);
    char *text = slice_alloc_text(buffer_slice(&words));
    buffer_free(&words);
    return owned(parser, text);
}

// Of what has been read since `first`.
static const char *comment_since(Parser *parser, const Token *first) {
    return words_of(parser, first->above, parser->at > first ? parser->at[-1].behind : (Slice){0});
}

// Digits, or the name of an earlier constant.
static int64_t parse_number(Parser *parser) {
    HEADER_EACH (declaration, parser->header) {
        LIST_EACH (i, declaration->enumerators) {
            if (accept(parser, declaration->enumerators.at[i].name)) {
                return declaration->enumerators.at[i].value;
            }
        }
    }
    Slice digits = parser->at->text;
    bool is_octal = digits.size > 1 && digits.data[0] == '0';
    int64_t value = 0;
    if (parser->has_failed || is_octal || !text_to_int(digits, &value) || value > INT32_MAX) {
        expected(parser, "a decimal number or an earlier constant");
        return 0;
    }
    parser->at++;
    return value;
}

static bool is_type(const Parser *parser, Slice name) {
    for (size_t i = 0; i < COUNT_OF(BUILT_IN_TYPES); i++) {
        if (slice_is(name, BUILT_IN_TYPES[i])) {
            return true;
        }
    }
    HEADER_EACH (declaration, parser->header) {
        if (slice_is(name, declaration->name)) {
            return declaration->kind != C_FUNCTION && declaration->kind != C_TEXT;
        }
    }
    return false;
}

static CType parse_type(Parser *parser) {
    CType type = {.is_const = accept(parser, "const")};
    if (!is_type(parser, parser->at->text)) {
        expected(parser, "a type that bindings know");
    }
    type.name = parse_name(parser);
    type.pointers = accept(parser, "*");
    return type;
}

static CVariable parse_variable(Parser *parser, CType type) {
    CVariable variable = {.name = parse_name(parser), .type = type, .comment = ""};
    if (accept(parser, "[")) {
        variable.array_length = parse_number(parser);
        expect(parser, "]");
    }
    return variable;
}

static CVariables parse_parameters(Parser *parser) {
    CVariables parameters = {0};
    expect(parser, "(");
    do {
        CType type = parse_type(parser);
        if (parameters.count == 0 && c_type_is(type, "void")) {
            break;
        }
        CVariable parameter = parse_variable(parser, type);
        LIST_ADD(parameters, parameter);
    } while (accept(parser, ","));
    expect(parser, ")");
    owned(parser, parameters.at);
    return parameters;
}

static CVariable parse_field(Parser *parser) {
    const Token *first = parser->at;
    CVariable field = {.type = parse_type(parser)};
    if (accept(parser, "(")) {
        expect(parser, "*");
        field.name = parse_name(parser);
        expect(parser, ")");
        field.is_callback = true;
        field.parameters = parse_parameters(parser);
    } else {
        field = parse_variable(parser, field.type);
    }
    expect(parser, ";");
    field.comment = comment_since(parser, first);
    return field;
}

static void parse_enumerators(Parser *parser, CDeclaration *declaration) {
    expect(parser, "{");
    bool has_comma = true;
    for (int64_t value = 0; has_comma && !slice_is(parser->at->text, "}"); value++) {
        const Token *first = parser->at;
        const char *name = parse_name(parser);
        value = accept(parser, "=") ? parse_number(parser) : value;
        has_comma = accept(parser, ",");
        CEnumerator enumerator = {name, value, comment_since(parser, first)};
        LIST_ADD(declaration->enumerators, enumerator);
    }
    expect(parser, "}");
    owned(parser, declaration->enumerators.at);
}

static void parse_typedef(Parser *parser, CDeclaration *declaration) {
    if (accept(parser, "enum")) {
        declaration->kind = C_ENUM;
        parse_enumerators(parser, declaration);
    } else if (!accept(parser, "struct")) {
        declaration->kind = C_ALIAS;
        declaration->type = parse_type(parser);
    } else if (accept(parser, "{")) {
        declaration->kind = C_STRUCT;
        while (!parser->has_failed && !accept(parser, "}")) {
            CVariable field = parse_field(parser);
            LIST_ADD(declaration->variables, field);
        }
        owned(parser, declaration->variables.at);
    } else {
        declaration->kind = C_OPAQUE;
        parse_name(parser);
    }
    declaration->name = parse_name(parser);
    expect(parser, ";");
}

static void parse_define(Parser *parser, CDeclaration *declaration) {
    declaration->kind = C_TEXT;
    declaration->name = parse_name(parser);
    Slice text = parser->at->text;
    if (parser->has_failed || !slice_strip(&text, "\"") || text.size == 0 ||
        text.data[--text.size] != '"' || memchr(text.data, '\\', text.size)) {
        expected(parser, "quoted text without escapes (a number goes in an enum)");
        return;
    }
    declaration->text = owned(parser, slice_alloc_text(text));
    parser->at++;
}

static CDeclaration parse_declaration(Parser *parser) {
    const Token *first = parser->at;
    CDeclaration declaration = {.name = "", .file = parser->file, .type.name = "", .text = ""};
    if (accept(parser, "typedef")) {
        parse_typedef(parser, &declaration);
    } else if (accept(parser, "#define")) {
        parse_define(parser, &declaration);
    } else if (accept(parser, "enum")) {
        declaration.kind = C_CONSTANTS;
        parse_enumerators(parser, &declaration);
        expect(parser, ";");
    } else if (accept(parser, "COFFER_API")) {
        declaration.kind = C_FUNCTION;
        declaration.type = parse_type(parser);
        declaration.name = parse_name(parser);
        declaration.variables = parse_parameters(parser);
        expect(parser, ";");
    } else {
        expected(parser, "COFFER_API, typedef, enum or #define");
    }
    declaration.section = words_of(parser, first->section, (Slice){0});
    declaration.group_comment = words_of(parser, first->group, (Slice){0});
    declaration.comment = comment_since(parser, first);
    return declaration;
}

bool header_parse(Header *header, const char *file, Slice text, Problem *problem) {
    Tokens tokens = {0};
    if (!tokens_read(&tokens, text, problem)) {
        free(tokens.at);
        return fail(problem, "%s:%s", file, problem->text);
    }
    Parser parser = {.header = header, .at = tokens.at, .problem = problem};
    parser.file = owned(&parser, alloc_text(file));
    while (!parser.has_failed && parser.at->text.size) {
        CDeclaration declaration = parse_declaration(&parser);
        if (!parser.has_failed) {
            LIST_ADD(header->declarations, declaration);
        }
    }
    free(tokens.at);
    return !parser.has_failed;
}

void header_free(Header *header) {
    LIST_EACH (i, header->allocations) {
        free(header->allocations.at[i]);
    }
    free(header->allocations.at);
    free(header->declarations.at);
    *header = (Header){0};
}

const CDeclaration *header_find(const Header *header, const char *name) {
    HEADER_EACH (declaration, header) {
        if (strcmp(declaration->name, name) == 0) {
            return declaration;
        }
    }
    return NULL;
}

bool c_type_is(CType type, const char *spelling) {
    Slice rest = slice_of(spelling);
    return slice_strip(&rest, "const ") == type.is_const && slice_strip(&rest, type.name) &&
           slice_is(rest, type.pointers ? " *" : "");
}
