// The Lua client's tables and plain calls. It is a player's client, so it gets no other requests.
#include "generator/arguments.h"
#include "generator/writers.h"

#include <inttypes.h>

static void put_type(Buffer *out, const SchemaField *field) {
    const Row *record = record_of(field);
    if (record) {
        bool is_list = field_encoding(field->encoded_as) == ENCODED_AS_LIST;
        buffer_printf(out, "%s", is_list ? "[" : "");
        if (record->fields[1].name) {
            buffer_printf(out, "%s", record->name);
        } else {
            put_type(out, record->fields);
        }
        buffer_printf(out, "%s", is_list ? "]" : "");
    } else if (strcmp(field->kind, "FLAG") == 0) {
        buffer_printf(out, "flag");
    } else if (field->encoded_as == FIELD_REASON) {
        buffer_printf(out, "reason");
    } else if (strcmp(field->kind, "HASH") == 0) {
        buffer_printf(out, "raw64");
    } else if (field->encoded_as == FIELD_FIXED) {
        buffer_printf(out, "fixed%" PRId64, field->most);
    } else if (field_encoding(field->encoded_as) == ENCODED_AS_BYTES) {
        buffer_printf(out, "%s", field->encoded_as == FIELD_NAME ? "name" : "bytes");
    } else {
        buffer_printf(out, "u%d", 8 * (int)field->encoded_as);
    }
}

// A long string, so that it can wrap. The spaces keep a list's bracket from closing it.
static void put_shape(Buffer *out, const SchemaField *fields, const char *ending) {
    buffer_printf(out, "[[");
    for (const SchemaField *field = fields; field->name; field++) {
        Buffer word = {0};
        buffer_printf(&word, "%s:", field->name);
        put_type(&word, field);
        buffer_printf(&word, "%s", field->is_later ? "?" : "");
        put_wrapped(out, "    ", buffer_slice(&word));
        buffer_free(&word);
    }
    put_wrapped(out, "    ", slice_of(ending));
    buffer_printf(out, "\n");
}

static void put_reasons(Buffer *out) {
    buffer_printf(out, "---@type table<integer, [string, string]>\nschema.reasons = {\n");
    ROWS_EACH (row) {
        if (row->type == ROW_REASON) {
            char *sentence = alloc_printf("\"%s\" },", row->text);
            buffer_printf(out, "  [%d] = { \"%s\",", row->number, row->name);
            put_wrapped(out, "    ", slice_of(sentence));
            buffer_printf(out, "\n");
            free(sentence);
        }
    }
    buffer_printf(out, "}\n");
}

void write_lua_schema(Buffer *out) {
    buffer_printf(
        out, "%s",
        "-- The wire's shapes and reasons. A field is NAME:TYPE. [T] is a list of T, and "
        "`raw64` is a u64\n"
        "-- kept as 8 bytes, since a double would round it. A type that ends in ? is of a later\n"
        "-- field, which is left out if it and all after it are zero or empty.\n"
        "-- " GENERATED_NOTICE "\n\n"
        "---@class coffer.Schema\n"
        "local schema = {}\n\n"
        "---@type table<string, string>\n"
        "schema.records = {\n");
    ROWS_EACH (row) {
        if (row->type == ROW_RECORD && record_needs_definition(row)) {
            buffer_printf(out, "  %s = ", row->name);
            put_shape(out, row->fields, "]],");
        }
    }
    buffer_printf(out, "}\n\n---@type table<string, [integer, string]>\nschema.sections = {\n");
    ROWS_EACH (row) {
        if (row->type == ROW_SECTION || (row->type == ROW_REQUEST && (row->traits & FOR_PLAYERS))) {
            buffer_printf(out, "  [\"%s\"] = { %d, ", row->name, row->number);
            put_shape(out, row->fields, "]] },");
        }
    }
    buffer_printf(out, "}\n\n");
    put_reasons(out);
    buffer_printf(out, "\nreturn schema\n");
}

static const ArgumentKind *lua_kind_of(const Binding *binding) {
    const ArgumentKind *kind = argument_kind(binding->kind);
    if (kind->lua_parameter == NULL) {
        schema_fail("a Lua call cannot have an argument of the kind %s", binding->kind);
    }
    return kind;
}

static void put_signature(Buffer *out, const Row *call) {
    buffer_printf(out, "\n");
    if (*call->text) {
        buffer_printf(out, "---%s\n", call->text);
    }
    Buffer names = {0};
    for (const Binding *binding = call->bindings; binding->field; binding++) {
        if (binding->parameter) {
            buffer_printf(out, "---@param ");
            put_pattern(out, lua_kind_of(binding)->lua_parameter, binding->parameter);
            buffer_printf(out, "\n");
            buffer_printf(&names, "%s, ", binding->parameter);
        }
    }
    buffer_printf(out, "---@param callback? coffer.Callback\nfunction Calls:%s(%scallback)\n",
                  call->name, buffer_text(&names));
    buffer_free(&names);
}

static void put_call(Buffer *out, const Row *call) {
    const char *request = row_request_of(call)->name;
    put_signature(out, call);
    buffer_printf(out, "  local fields = {}\n");
    for (const Binding *binding = call->bindings; binding->field; binding++) {
        if (binding->parameter == NULL) {
            buffer_printf(out, "  fields.%s = %s\n", binding->field, binding->constant);
            continue;
        }
        bool sets_up_to = strcmp(binding->kind, "COUNT_OR_ALL") == 0;
        buffer_printf(out, "  fields.%s%s = ", binding->field, sets_up_to ? ", fields.up_to" : "");
        put_pattern(out, lua_kind_of(binding)->lua_value, binding->parameter);
        buffer_printf(out, "\n");
    }
    buffer_printf(out, "  self:submit(\"%s\", fields, callback)\nend\n", request);
}

void write_lua_calls(Buffer *out) {
    buffer_printf(out, "%s",
                  "-- A player's calls that only fill in their request's fields. operations.lua "
                  "has the rest.\n"
                  "-- " GENERATED_NOTICE "\n"
                  "local here = (...):match(\"^(.*%.)\")\n"
                  "local arguments = require(here .. \"arguments\") ---@type coffer.Arguments\n\n"
                  "---@class coffer.Calls\n"
                  "---@field chests table<string, coffer.Inventory> the open ones, by name\n"
                  "---@field protected submit fun(self, operation: string, fields: table, "
                  "callback?: coffer.Callback)\n"
                  "local Calls = {}\n");
    ROWS_EACH (row) {
        if (row->type == ROW_LUA_CALL) {
            put_call(out, row);
        }
    }
    buffer_printf(out, "\nreturn Calls\n");
}
