#include "generator/web_types.h"

#include <ctype.h>

// The kinds that are no struct or enum, and the structs that go in as something else.
static const struct {
    const char *kind;
    const char *out;
    const char *in;
} TYPES[] = {
    {"void", "void", "void"},
    {"bool", "boolean", "boolean"},
    {"int64", "number", "Integer"},
    {"size", "number", "number"},
    {"double", "number", "number"},
    {"address", "number", "number"},
    {"text", "string", "string"},
    {"text?", "string | null", "string | null"},
    {"json", "", "Json"},
    {"sized json", "", "Json"},
    {"bytes", "", "Uint8Array | string"},
    {"verbs", "", "readonly Verb[]"},
    {"Slot", "RawSlot", "Place"},
    {"Owner", "Party | null", "Owner"},
    {"Target", "Target", "Target"},
    {"Search", "RawSearch", "Search"},
    {"Amount", "Amount", "Amount"},
    {"RecordId", "RecordId", "RecordId"},
};

WebName web_named(const char *format, ...) {
    WebName name;
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(name.text, sizeof name.text, format, arguments);
    va_end(arguments);
    REQUIRE(size < WEB_NAME_BYTES);
    return name;
}

static bool is(const char *text, const char *other) {
    return strcmp(text, other) == 0;
}

bool web_has(const CDeclaration *declaration) {
    LIST_EACH (i, declaration->variables) {
        const CVariable *variable = &declaration->variables.at[i];
        const CDeclaration *type = header_find(public_headers(), variable->type.name);
        if (variable->is_callback || (type && !web_has(type))) {
            return false;
        }
    }
    return is(declaration->file, "coffer.h");
}

WebName web_name(const char *name) {
    Slice rest = slice_of(name);
    if (!slice_strip(&rest, "coffer_")) {
        slice_strip(&rest, "Coffer");
    }
    WebName camel = {""};
    REQUIRE(rest.size < sizeof camel.text);
    for (size_t i = 0, size = 0; i < rest.size; i++) {
        if (rest.data[i] != '_') {
            bool starts_word = i > 0 && rest.data[i - 1] == '_';
            camel.text[size++] = (char)(starts_word ? toupper(rest.data[i]) : rest.data[i]);
        }
    }
    return camel;
}

WebName web_enumerator(const CDeclaration *enumeration, const CEnumerator *enumerator) {
    // The words that all of them start with are dropped.
    size_t shared = strlen(enumerator->name);
    LIST_EACH (i, enumeration->enumerators) {
        while (strncmp(enumeration->enumerators.at[i].name, enumerator->name, shared) != 0 ||
               enumerator->name[shared - 1] != '_') {
            shared--;
        }
    }
    const char *last_word = strrchr(enumerator->name, '_');
    WebName name = web_named("%s", is(last_word, "_MAX") ? "unknown" : enumerator->name + shared);
    for (char *letter = name.text; *letter; letter++) {
        *letter = (char)tolower(*letter);
    }
    return name;
}

WebName web_kind(CType type) {
    const CDeclaration *declared = header_find(public_headers(), type.name);
    if (type.pointers) {
        return web_named(c_type_is(type, "const char *") ? "text?" : "address");
    }
    if (declared) {
        return declared->kind == C_ALIAS ? web_kind(declared->type) : web_name(type.name);
    }
    if (is(type.name, "size_t") || is(type.name, "unsigned")) {
        return web_named("size");
    }
    if (is(type.name, "int64_t")) {
        return web_named("int64");
    }
    REQUIRE(is(type.name, "void") || is(type.name, "bool") || is(type.name, "double"));
    return web_named("%s", type.name);
}

// Whether it is a pointer to what is only read, with its length next. A `room` or an `index` is no
// such length.
static bool has_length(const CVariables *variables, size_t index) {
    const CVariable *next = index + 1 < variables->count ? &variables->at[index + 1] : NULL;
    return variables->at[index].type.is_const && next && c_type_is(next->type, "size_t") &&
           (is(next->name, "size") || is(next->name, "count") || is(next->name, "length"));
}

WebName web_field_kind(const CDeclaration *structure, size_t field) {
    return has_length(&structure->variables, field) ? web_named("address")
                                                    : web_kind(structure->variables.at[field].type);
}

static WebName type_of(WebName kind, bool goes_in) {
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (is(TYPES[i].kind, kind.text)) {
            return web_named("%s", goes_in ? TYPES[i].in : TYPES[i].out);
        }
    }
    const CDeclaration *declared =
        header_find(public_headers(), web_named("Coffer%s", kind.text).text);
    return web_named("%s%s", declared->kind == C_STRUCT ? "Raw" : "", kind.text);
}

WebName web_type(WebName kind) {
    return type_of(kind, false);
}

// The library finds the rest of such a struct by its address, so a copy will not do.
static bool is_handed_out(const char *type) {
    HEADER_EACH (declaration, public_headers()) {
        if (declaration->kind == C_FUNCTION && declaration->type.pointers &&
            is(declaration->type.name, type)) {
            return true;
        }
    }
    return false;
}

static WebArgument argument_at(const CDeclaration *function, size_t index) {
    const CVariable *parameter = &function->variables.at[index];
    CType element = {parameter->type.name};
    bool is_sized = has_length(&function->variables, index);
    WebArgument argument = {web_name(parameter->name),
                            .if_missing = default_of(function, parameter)};
    if (parameter->array_length) {
        argument.kind = web_named("address");
    } else if (is(parameter->name, "json")) {
        argument.kind = web_named(is_sized ? "sized json" : "json");
    } else if (is(parameter->name, "verbs")) {
        argument.kind = web_named("verbs");
    } else if (c_type_is(parameter->type, "const char *")) {
        argument.kind = web_named(argument.if_missing ? "text?" : "text");
    } else if (c_type_is(parameter->type, "const void *")) {
        argument.kind = web_named("bytes");
    } else if (is_sized) {
        argument.kind = web_named("%s[]", web_kind(element).text);
        argument.type = web_named("readonly %s[]", type_of(web_kind(element), true).text);
        return argument;
    } else if (parameter->type.is_const && !is_handed_out(element.name)) {
        argument.kind = web_kind(element); // in WebAssembly, a struct goes by pointer anyway
    } else {
        argument.kind = web_kind(parameter->type);
    }
    argument.type = type_of(argument.kind, true);
    return argument;
}

bool web_takes_client(const CDeclaration *function) {
    return function->variables.count && is(function->variables.at[0].type.name, "CofferClient");
}

WebArguments web_arguments(const CDeclaration *function) {
    WebArguments arguments = {0};
    for (size_t i = web_takes_client(function); i < function->variables.count; i++) {
        LIST_ADD(arguments, argument_at(function, i));
        i += has_length(&function->variables, i);
    }
    return arguments;
}
