// The npm package's view of coffer.h: the tables by which it calls WebAssembly, their types, and a
// method for each request.
#include "generator/web_types.h"

#define MODEL_TYPES "Amount, Integer, Json, Owner, Party, Place, RecordId, Search, Target, Verb"

#define WEB_EACH(declaration, wanted)                                                              \
    HEADER_EACH (declaration, public_headers())                                                    \
        if ((declaration)->kind == (wanted) && web_has(declaration))

static void put_enum_table(Buffer *out, const CDeclaration *enumeration) {
    buffer_printf(out, "    %s: {\n       ", web_name(enumeration->name).text);
    LIST_EACH (i, enumeration->enumerators) {
        const CEnumerator *enumerator = &enumeration->enumerators.at[i];
        char *entry = alloc_printf("%s: %d,", web_enumerator(enumeration, enumerator).text,
                                   (int)enumerator->value);
        put_wrapped(out, "        ", slice_of(entry));
        free(entry);
    }
    buffer_printf(out, "\n    },\n");
}

// An array is only ever reserved room, which stays zero.
static void put_struct_table(Buffer *out, const CDeclaration *structure) {
    buffer_printf(out, "    %s: [%zu, [\n", web_name(structure->name).text, web_size(structure));
    LIST_EACH (i, structure->variables) {
        const CVariable *field = &structure->variables.at[i];
        if (!field->array_length) {
            buffer_printf(out, "        ['%s', '%s', %zu],\n", web_name(field->name).text,
                          web_field_kind(structure, i).text, web_offset(structure, i));
        }
    }
    buffer_printf(out, "    ]],\n");
}

static void put_function_row(Buffer *out, const CDeclaration *function) {
    WebArguments arguments = web_arguments(function);
    buffer_printf(out, "    %s: ['%s', '%s', %s, [", web_name(function->name).text, function->name,
                  web_kind(function->type).text, web_takes_client(function) ? "true" : "false");
    LIST_EACH (i, arguments) {
        buffer_printf(out, "%s['%s', '%s']", i ? ", " : "", arguments.at[i].name.text,
                      arguments.at[i].kind.text);
    }
    buffer_printf(out, "]],\n");
    free(arguments.at);
}

void write_web_abi(Buffer *out) {
    buffer_printf(out,
                  "// The library's constants, enums, structs and functions.\n" WEB_NOTICE "\n");
    WEB_EACH (constants, C_CONSTANTS) {
        LIST_EACH (i, constants->enumerators) {
            const CEnumerator *constant = &constants->enumerators.at[i];
            buffer_printf(out, "export const %s = %d;\n", constant->name + strlen("COFFER_"),
                          (int)constant->value);
        }
    }
    buffer_printf(out, "\n/** @type {Record<string, Record<string, number>>} */\n"
                       "export const ENUMS = {\n");
    WEB_EACH (enumeration, C_ENUM) {
        put_enum_table(out, enumeration);
    }
    buffer_printf(out, "};\n\n/** @type {Record<string, [size: number, fields: [name: string, "
                       "kind: string, offset: number][]]>} */\nexport const STRUCTS = {\n");
    WEB_EACH (structure, C_STRUCT) {
        put_struct_table(out, structure);
    }
    buffer_printf(out, "};\n\n/** @type {Record<string, [symbol: string, result: string, "
                       "takesClient: boolean, parameters: [name: string, kind: string][]]>} */\n"
                       "export const FUNCTIONS = {\n");
    WEB_EACH (function, C_FUNCTION) {
        put_function_row(out, function);
    }
    buffer_printf(out, "};\n");
}

static void put_enum_type(Buffer *out, const CDeclaration *enumeration) {
    buffer_printf(out, "\nexport type %s =", web_name(enumeration->name).text);
    LIST_EACH (i, enumeration->enumerators) {
        WebName name = web_enumerator(enumeration, &enumeration->enumerators.at[i]);
        buffer_printf(out, "\n    | '%s'", name.text);
    }
    buffer_printf(out, ";\n");
}

static void put_struct_type(Buffer *out, const CDeclaration *structure) {
    buffer_printf(out, "\nexport interface Raw%s {\n", web_name(structure->name).text);
    LIST_EACH (i, structure->variables) {
        const CVariable *field = &structure->variables.at[i];
        if (!field->array_length) {
            buffer_printf(out, "    %s: %s;\n", web_name(field->name).text,
                          web_type(web_field_kind(structure, i)).text);
        }
    }
    buffer_printf(out, "}\n");
}

static void put_function_type(Buffer *out, const CDeclaration *function) {
    WebArguments arguments = web_arguments(function);
    buffer_printf(out, "    %s(", web_name(function->name).text);
    LIST_EACH (i, arguments) {
        buffer_printf(out, "%s%s: %s", i ? ", " : "", arguments.at[i].name.text,
                      arguments.at[i].type.text);
    }
    buffer_printf(out, "): %s;\n", web_type(web_kind(function->type)).text);
    free(arguments.at);
}

void write_web_raw(Buffer *out) {
    buffer_printf(out, "// The types of what is in abi.js. A pointer is a number.\n" WEB_NOTICE
                       "import type {" MODEL_TYPES "} from '../model.js';\n");
    WEB_EACH (enumeration, C_ENUM) {
        put_enum_type(out, enumeration);
    }
    WEB_EACH (structure, C_STRUCT) {
        put_struct_type(out, structure);
    }
    buffer_printf(out, "\nexport interface Structs {\n");
    WEB_EACH (structure, C_STRUCT) {
        WebName name = web_name(structure->name);
        buffer_printf(out, "    %s: %s;\n", name.text, web_type(name).text);
    }
    buffer_printf(out, "}\n\nexport interface Functions {\n");
    WEB_EACH (function, C_FUNCTION) {
        put_function_type(out, function);
    }
    buffer_printf(out, "}\n");
}

static void put_request(Buffer *out, const CDeclaration *function) {
    WebArguments arguments = web_arguments(function);
    WebName name = web_name(function->name);
    size_t required = 0;
    LIST_EACH (i, arguments) {
        required = arguments.at[i].if_missing ? required : i + 1;
    }
    buffer_printf(out, "\n    /**\n");
    put_web_comment(out, "     *", function->comment);
    LIST_EACH (i, arguments) {
        buffer_printf(out, "     * @param {%s} %s\n", arguments.at[i].type.text,
                      arguments.at[i].name.text);
    }
    buffer_printf(out, "     * @param {RequestOptions} [options]\n     */\n    %s(", name.text);
    LIST_EACH (i, arguments) {
        buffer_printf(out, "%s%s%s, ", arguments.at[i].name.text, i < required ? "" : " = ",
                      i < required ? "" : arguments.at[i].if_missing);
    }
    buffer_printf(out, "options) {\n        return this.#ask('%s', [", name.text);
    LIST_EACH (i, arguments) {
        buffer_printf(out, "%s%s", i ? ", " : "", arguments.at[i].name.text);
    }
    buffer_printf(out, "], options);\n    }\n");
    free(arguments.at);
}

void write_web_requests(Buffer *out) {
    static const char *const FROM_MODEL[] = {"Amount", "Integer",  "Json",           "Owner",
                                             "Place",  "RecordId", "RequestOptions", "Search",
                                             "Target", "Verb"};
    buffer_printf(out, "// A method for each request.\n" WEB_NOTICE "\n");
    for (size_t i = 0; i < COUNT_OF(FROM_MODEL); i++) {
        put_pattern(out, "/** @typedef {import('../model.js').$} $ */\n", FROM_MODEL[i]);
    }
    WEB_EACH (enumeration, C_ENUM) {
        put_pattern(out, "/** @typedef {import('./raw.js').$} $ */\n",
                    web_name(enumeration->name).text);
    }
    buffer_printf(out, "\n/** @template Result */\nexport class Requests {\n    #ask;\n\n"
                       "    /** @param {(name: string, values: unknown[], options?: "
                       "RequestOptions) => Result} ask */\n"
                       "    constructor(ask) {\n        this.#ask = ask;\n    }\n");
    WEB_EACH (function, C_FUNCTION) {
        // The client's `batch` stands for both of a batch's calls.
        if (c_type_is(function->type, "CofferRequest") &&
            strcmp(function->name, "coffer_send_batch") != 0) {
            put_request(out, function);
        }
    }
    buffer_printf(out, "}\n");
}
