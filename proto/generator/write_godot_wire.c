// The Godot addon's codec, which has a class for each record and section, and its reasons.
#include "generator/writers.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static bool is_list(const SchemaField *field) {
    return field_encoding(field->encoded_as) == ENCODED_AS_LIST;
}

static bool is_flag(const SchemaField *field) {
    return strcmp(field->kind, "FLAG") == 0;
}

// A list of records with one field is a list of that field's values.
static const SchemaField *only_part_of(const SchemaField *field) {
    const Row *record = record_of(field);
    return record && record->fields[1].name == NULL ? record->fields : NULL;
}

// GDScript has functions with these names.
static const char *member_of(const SchemaField *field) {
    if (strcmp(field->name, "hash") == 0) {
        return "hash_";
    }
    return strcmp(field->name, "floor") == 0 ? "floor_" : field->name;
}

void put_godot_class(Buffer *out, const Row *row) {
    for (const char *at = row->name; *at; at++) {
        bool starts_word = at == row->name || at[-1] == '_';
        if (*at != '_') {
            buffer_printf(out, "%c", starts_word ? toupper(*at) : *at);
        }
    }
    buffer_printf(out, "%s", row->type == ROW_RECORD ? "Record" : "Section");
}

static void put_member(Buffer *out, const SchemaField *field) {
    const SchemaField *only_part = only_part_of(field);
    buffer_printf(out, "\tvar %s", member_of(field));
    if (only_part) {
        bool is_name = only_part->encoded_as == FIELD_NAME;
        buffer_printf(out, ": %s\n", is_name ? "PackedStringArray" : "PackedInt64Array");
    } else if (record_of(field)) {
        buffer_printf(out, "%s", is_list(field) ? ": Array[" : " := ");
        put_godot_class(out, record_of(field));
        buffer_printf(out, "%s\n", is_list(field) ? "]" : ".new()");
    } else if (field_encoding(field->encoded_as) == ENCODED_AS_BYTES) {
        buffer_printf(out, ": %s\n",
                      field->encoded_as == FIELD_NAME ? "String" : "PackedByteArray");
    } else {
        buffer_printf(out, ": %s\n", is_flag(field) ? "bool" : "int");
    }
}

// An expression that reads a value which is no record.
static void put_reading(Buffer *out, const SchemaField *field) {
    if (is_flag(field)) {
        buffer_printf(out, "reader.flag()");
    } else if (field->encoded_as == FIELD_REASON) {
        buffer_printf(out, "reader.reason()");
    } else if (field->encoded_as == FIELD_FIXED) {
        buffer_printf(out, "reader.fixed(%" PRId64 ")", field->most);
    } else if (field_encoding(field->encoded_as) == ENCODED_AS_BYTES) {
        buffer_printf(out, "reader.%s()", field->encoded_as == FIELD_NAME ? "name" : "bytes");
    } else {
        buffer_printf(out, "reader.u%d()", 8 * (int)field->encoded_as);
    }
}

static void put_read(Buffer *out, const SchemaField *field) {
    const char *member = member_of(field);
    if (field->is_later) {
        buffer_printf(out, "\t\tif reader.is_done():\n\t\t\treturn\n");
    }
    if (is_list(field)) {
        // A count that is cut short reads as 0, so nested lists cannot multiply the work.
        buffer_printf(out, "\t\tfor _i in reader.u16():\n\t\t\t%s.append(", member);
        if (only_part_of(field)) {
            put_reading(out, only_part_of(field));
            buffer_printf(out, ")\n");
        } else {
            put_godot_class(out, record_of(field));
            buffer_printf(out, ".new())\n\t\t\t%s[-1].read(reader)\n", member);
        }
    } else if (record_of(field)) {
        buffer_printf(out, "\t\t%s.read(reader)\n", member);
    } else {
        buffer_printf(out, "\t\t%s = ", member);
        put_reading(out, field);
        buffer_printf(out, "\n");
    }
}

// A statement that writes the value of that variable, which is no list.
static void put_writing(Buffer *out, const SchemaField *field, const char *variable) {
    if (record_of(field)) {
        buffer_printf(out, "%s.write(writer)\n", variable);
    } else if (is_flag(field) || field->encoded_as == FIELD_REASON) {
        buffer_printf(out, "writer.%s(%s)\n", is_flag(field) ? "flag" : "reason", variable);
    } else if (field->encoded_as == FIELD_FIXED) {
        buffer_printf(out, "writer.put_raw(%s)\n", variable);
    } else if (field_encoding(field->encoded_as) == ENCODED_AS_BYTES) {
        buffer_printf(out, "writer.%s(\"%s\", %s, %" PRId64 ", %" PRId64 ")\n",
                      field->encoded_as == FIELD_NAME ? "name" : "bytes", field->name, variable,
                      field->least, field->most);
    } else {
        buffer_printf(out, "writer.number(\"%s\", %s, %d, %" PRId64 ", %" PRId64 ")\n", field->name,
                      variable, (int)field->encoded_as, field->least, field->most);
    }
}

// An expression that is false if the field is zero or empty. The caller frees it.
static char *presence_of(const SchemaField *field) {
    if (is_list(field) || !record_of(field)) {
        return alloc_printf("%s", member_of(field));
    }
    Buffer text = {0};
    for (const SchemaField *part = record_of(field)->fields; part->name; part++) {
        buffer_printf(&text, "%s%s.%s", text.size ? " or " : "", member_of(field), member_of(part));
    }
    char *expression = alloc_printf("%s", buffer_text(&text));
    buffer_free(&text);
    return expression;
}

// A later field is left out if it and all after it are zero or empty.
static void put_return_if_rest_is_empty(Buffer *out, const SchemaField *first) {
    char *presence = presence_of(first);
    buffer_printf(out, "\t\tif not (%s", presence);
    free(presence);
    for (const SchemaField *field = first + 1; field->name; field++) {
        presence = presence_of(field);
        char *term = alloc_printf("or %s", presence);
        free(presence);
        put_wrapped(out, "\t\t\t\t", slice_of(term));
        free(term);
    }
    buffer_printf(out, "):\n\t\t\treturn\n");
}

static void put_write(Buffer *out, const SchemaField *field) {
    const char *member = member_of(field);
    if (field->is_later) {
        put_return_if_rest_is_empty(out, field);
    }
    if (is_list(field)) {
        buffer_printf(out,
                      "\t\twriter.number(\"entries of %s\", %s.size(), 2, %" PRId64 ", %" PRId64
                      ")\n\t\tfor each in %s:\n\t\t\t",
                      field->name, member, field->least, field->most, member);
        put_writing(out, only_part_of(field) ? only_part_of(field) : field, "each");
    } else {
        buffer_printf(out, "\t\t");
        put_writing(out, field, member);
    }
}

static void put_method(Buffer *out, const Row *row, const char *name, const char *parameter,
                       void (*put_field)(Buffer *, const SchemaField *)) {
    bool is_empty = row->fields->name == NULL;
    buffer_printf(out, "\n\tfunc %s(%s%s) -> void:\n%s", name, is_empty ? "_" : "", parameter,
                  is_empty ? "\t\tpass\n" : "");
    for (const SchemaField *field = row->fields; field->name; field++) {
        put_field(out, field);
    }
}

static void put_class(Buffer *out, const Row *row) {
    buffer_printf(out, "\n\n");
    // A request's note is about the wire, and its calls have docs of their own.
    if (row->type != ROW_REQUEST && *row_note(row) && !strchr(row_note(row), '[')) {
        put_godot_doc(out, "", row_note(row));
    }
    buffer_printf(out, "class ");
    put_godot_class(out, row);
    buffer_printf(out, ":\n");
    if (row_is_section(row)) {
        buffer_printf(out, "\textends %s\n\tconst TYPE := %d\n",
                      row->type == ROW_REQUEST ? "_Operation" : "_Section", row->number);
    }
    for (const SchemaField *field = row->fields; field->name; field++) {
        put_member(out, field);
    }
    if (row_is_section(row)) {
        buffer_printf(out,
                      "\n\tfunc _init() -> void:\n\t\tsection_type = TYPE\n"
                      "\t\tsection_name = &\"%s\"\n",
                      row->name);
    }
    put_method(out, row, "read", "reader: _Reader", put_read);
    put_method(out, row, "write", "writer: _Writer", put_write);
}

void write_godot_wire(Buffer *out) {
    buffer_printf(out, "%s",
                  "# " GENERATED_NOTICE "\n"
                  "@abstract\nclass_name CofferWire\n"
                  "## The sections and records of the wire protocol. A game meets a few of them, "
                  "in a [CofferAnswer].\n\n"
                  "const _Operation := preload(\"operation.gd\")\n"
                  "const _Reader := preload(\"reader.gd\")\n"
                  "const _Section := preload(\"section.gd\")\n"
                  "const _Writer := preload(\"writer.gd\")\n\n\n"
                  "## An empty section of that type, or [code]null[/code] for a type that this "
                  "version does not know.\n"
                  "static func create(type: int) -> _Section:\n\tmatch type:\n");
    ROWS_EACH (row) {
        if (row_is_section(row)) {
            buffer_printf(out, "\t\t%d:\n\t\t\treturn ", row->number);
            put_godot_class(out, row);
            buffer_printf(out, ".new()\n");
        }
    }
    buffer_printf(out, "\treturn null\n");
    ROWS_EACH (row) {
        if (row_is_section(row) || (row->type == ROW_RECORD && record_needs_definition(row))) {
            put_class(out, row);
        }
    }
}

void write_godot_reasons(Buffer *out) {
    buffer_printf(out, "%s",
                  "# " GENERATED_NOTICE "\n"
                  "@abstract\nclass_name CofferReason\n"
                  "## Why a request was refused, or a connection ended.\n\n");
    ROWS_EACH (row) {
        if (row->type == ROW_REASON) {
            put_godot_doc(out, "", row->text);
            buffer_printf(out, "const %s := &\"%s\"\n", row->constant, row->name);
        }
    }
    buffer_printf(out, "## a reason from a newer server\nconst UNKNOWN := &\"unknown\"\n\n"
                       "const _NUMBERED: Dictionary[int, StringName] = {\n");
    ROWS_EACH (row) {
        if (row->type == ROW_REASON) {
            buffer_printf(out, "\t%d: &\"%s\",\n", row->number, row->name);
        }
    }
    buffer_printf(out, "}\nconst _TEXTS: Dictionary[StringName, String] = {\n");
    ROWS_EACH (row) {
        if (row->type == ROW_REASON) {
            buffer_printf(out, "\t&\"%s\": \"%s\",\n", row->name, row->text);
        }
    }
    buffer_printf(out, "%s",
                  "}\n\n\n## The reason that has this number on the wire.\n"
                  "static func from_number(number: int) -> StringName:\n"
                  "\treturn _NUMBERED.get(number, UNKNOWN)\n\n\n"
                  "## Its number on the wire.\n"
                  "static func to_number(reason: StringName) -> int:\n"
                  "\treturn _NUMBERED.find_key(reason)\n\n\n"
                  "## An English phrase for it.\n"
                  "static func text_of(reason: StringName) -> String:\n"
                  "\treturn _TEXTS.get(reason, \"the server has refused\")\n");
}
