#include "generator/rows.h"

#include <string.h>

#define FIELD(kind, name, least, most) {#name, #kind, FIELD_##kind, least, most},
#define LATER(kind, name, least, most) {#name, #kind, FIELD_##kind, least, most, true},
#define ARG(kind, parameter, field) {#field, #kind, #parameter},
#define OPT(kind, parameter, field, default) {#field, #kind, #parameter, #default},
#define SET(field, value) {#field, .constant = #value},
#define FIELDS(...) ((const SchemaField[]){__VA_ARGS__{0}})
#define BINDINGS(...) ((const Binding[]){__VA_ARGS__{0}})

#define RECORD(KIND, Struct, name, ...) {ROW_RECORD, 0, #name, #KIND, #Struct, FIELDS(__VA_ARGS__)},
#define SECTION(number, CONSTANT, Struct, name, ...)                                               \
    {ROW_SECTION, number, #name, #CONSTANT, #Struct, FIELDS(__VA_ARGS__)},
#define REQUEST(number, CONSTANT, Struct, name, feature, handler, traits, ...)                     \
    {ROW_REQUEST,         number, #name,    #CONSTANT, #Struct,                                    \
     FIELDS(__VA_ARGS__), NULL,   #feature, #handler,  traits},
#define REASON(number, CONSTANT, name, sentence)                                                   \
    {ROW_REASON, number, #name, #CONSTANT, .text = sentence},
#define NOTE(note) {ROW_NOTE, .text = note},
#define C_CALL(name, ...) {ROW_C_CALL, 0, #name, .bindings = BINDINGS(__VA_ARGS__)},
#define LUA_CALL(name, doc, ...)                                                                   \
    {ROW_LUA_CALL, 0, #name, .text = doc, .bindings = BINDINGS(__VA_ARGS__)},
#define GODOT_CALL(name, doc, ...)                                                                 \
    {ROW_GODOT_CALL, 0, #name, .text = doc, .bindings = BINDINGS(__VA_ARGS__)},

const Row ROWS[] = {
#include "proto/schema.def"
    {ROW_END},
};

bool row_is_section(const Row *row) {
    return row->type == ROW_SECTION || row->type == ROW_REQUEST;
}

static bool is_call(const Row *row) {
    return row->type == ROW_C_CALL || row->type == ROW_LUA_CALL || row->type == ROW_GODOT_CALL;
}

static bool is_about_row_before(const Row *row) {
    return row->type == ROW_NOTE || is_call(row);
}

const char *row_note(const Row *row) {
    for (row++; is_about_row_before(row); row++) {
        if (row->type == ROW_NOTE) {
            return row->text;
        }
    }
    return "";
}

const Row *row_request_of(const Row *call) {
    const Row *row = call;
    while (row > ROWS && is_about_row_before(row)) {
        row--;
    }
    if (row->type != ROW_REQUEST) {
        schema_fail("the call %s must follow its request", call->name);
    }
    return row;
}

const SchemaField *row_field(const Row *row, const char *name) {
    for (const SchemaField *field = row->fields; field->name; field++) {
        if (strcmp(field->name, name) == 0) {
            return field;
        }
    }
    return NULL;
}

const Row *record_of(const SchemaField *field) {
    ROWS_EACH (row) {
        if (row->type == ROW_RECORD && strcmp(row->constant, field->kind) == 0) {
            return row;
        }
    }
    return NULL;
}

bool record_needs_definition(const Row *record) {
    for (const Row *earlier = ROWS; earlier < record; earlier++) {
        if (earlier->type == ROW_RECORD && strcmp(earlier->name, record->name) == 0) {
            return false;
        }
    }
    return record->fields[1].name != NULL;
}

void schema_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("proto/schema.def: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static void check_request(const Row *request) {
    unsigned traits = request->traits;
    if (request->number % TYPES_IN_A_PAGE < FIRST_OPERATION || request->number > UINT16_MAX) {
        schema_fail("%s needs a number from %d to %d, or such a one plus a multiple of %d",
                    request->name, FIRST_OPERATION, TYPES_IN_A_PAGE - 1, TYPES_IN_A_PAGE);
    }
    if (!(traits & (FOR_PLAYERS | FOR_GAME))) {
        schema_fail("%s needs FOR_PLAYERS or FOR_GAME", request->name);
    }
    if (request_is_query(request->number) != ((traits & IS_QUERY) != 0)) {
        schema_fail("%s: just the requests from %d on have IS_QUERY", request->name, FIRST_QUERY);
    }
    if ((traits & IS_QUERY) && (traits & (MAKES_UNITS | DESTROYS_UNITS | IN_BATCHES))) {
        schema_fail("%s is a query, which may run twice, so it can change nothing", request->name);
    }
    if (((traits & IN_BATCHES) && !(traits & FOR_GAME)) ||
        ((traits & IS_PREDICTED) && (traits & FOR_GAME))) {
        schema_fail("%s: batches are the game's, and predictions a player's", request->name);
    }
}

static void check_call(const Row *call) {
    const Row *request = row_request_of(call);
    if (call->type == ROW_LUA_CALL && !(request->traits & FOR_PLAYERS)) {
        schema_fail("the Lua client is a player's, so it cannot have %s", call->name);
    }
    for (const Binding *binding = call->bindings; binding->field; binding++) {
        const SchemaField *field = row_field(request, binding->field);
        if (field == NULL) {
            schema_fail("the call %s binds %s, which is no field of %s", call->name, binding->field,
                        request->name);
        }
        if (binding->parameter && binding->constant && call->type != ROW_GODOT_CALL) {
            schema_fail("the call %s has an OPT, which only a GODOT_CALL can have", call->name);
        }
        // In any other kind of field, an id would not be translated when the catalog changes.
        bool is_id =
            binding->kind && (!strcmp(binding->kind, "ITEM") || !strcmp(binding->kind, "RECIPE"));
        if (is_id && strcmp(binding->kind, field->kind) != 0) {
            schema_fail("%s: the field %s needs the kind %s", request->name, field->name,
                        binding->kind);
        }
    }
}

void rows_check(void) {
    ROWS_EACH (row) {
        if (row->type == ROW_REQUEST) {
            check_request(row);
        } else if (is_call(row)) {
            check_call(row);
        }
    }
}
