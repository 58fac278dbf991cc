// The tables of proto/README.md. The page's prose is written by hand, and a comment in it says
// which table goes where. It is one of these, and a section that none of them lists is an error.
//   <!-- generated: records -->            <!-- generated: sections NAME... -->
//   <!-- generated: reasons -->            <!-- generated: requests FIRST-LAST -->
#include "base/alloc.h"
#include "generator/writers.h"

#include <inttypes.h>

#define MARKER "<!-- generated: "

static void put_number(Buffer *out, int64_t number) {
    if (number == INT32_MAX) {
        buffer_printf(out, "2^31-1");
    } else if (number >= 1000) {
        put_number(out, number / 1000);
        buffer_printf(out, ",%03" PRId64, number % 1000);
    } else {
        buffer_printf(out, "%" PRId64, number);
    }
}

// The greatest value or length that the field's type has.
static int64_t most_of_type(const SchemaField *field) {
    switch (field->encoded_as) {
    case FIELD_U8:
        return strcmp(field->kind, "FLAG") == 0 ? 1 : UINT8_MAX;
    case FIELD_U32:
        return UINT32_MAX;
    case FIELD_U64:
        return INT64_MAX;
    case FIELD_NAME:
        return NAME_BYTES_MAX;
    case FIELD_BYTES:
        return UPDATE_BYTES_MAX;
    default:
        return UINT16_MAX;
    }
}

static void put_range(Buffer *out, const SchemaField *field) {
    if (field->encoded_as == FIELD_FIXED ||
        field_encoding(field->encoded_as) == ENCODED_AS_RECORD) {
        return;
    }
    bool has_least = field->least > 0 && field->encoded_as != FIELD_NAME; // whose `?` says it
    bool has_most = field->most < most_of_type(field);
    if (!has_least && !has_most) {
        return;
    }
    buffer_printf(out, " (");
    if (has_least) {
        buffer_printf(out, "%s", has_most ? "" : "from ");
        put_number(out, field->least);
    }
    if (has_most) {
        buffer_printf(out, "%s", has_least ? " to " : "at most ");
        put_number(out, field->most);
    }
    buffer_printf(out, ")");
}

static void put_type(Buffer *out, const SchemaField *field) {
    const Row *record = record_of(field);
    if (field_encoding(field->encoded_as) == ENCODED_AS_LIST) {
        buffer_printf(out, "list of ");
    }
    if (record && record->fields[1].name) {
        buffer_printf(out, "%s", record->name);
    } else if (record) {
        put_type(out, record->fields);
    } else if (strcmp(field->kind, "FLAG") == 0) {
        buffer_printf(out, "flag");
    } else if (field->encoded_as == FIELD_REASON) {
        buffer_printf(out, "reason");
    } else if (field->encoded_as == FIELD_FIXED) {
        buffer_printf(out, "fixed(%" PRId64 ")", field->most);
    } else if (field->encoded_as == FIELD_NAME) {
        buffer_printf(out, "%s", field->least ? "name" : "name?");
    } else if (field->encoded_as == FIELD_BYTES) {
        buffer_printf(out, "bytes");
    } else {
        buffer_printf(out, "u%d", 8 * (int)field->encoded_as);
    }
}

static void put_fields_and_note(Buffer *out, const Row *row) {
    for (const SchemaField *field = row->fields; field->name; field++) {
        buffer_printf(out, "%s%s`", field == row->fields ? " " : ", ",
                      field->is_later && !field[-1].is_later ? "and later " : "");
        put_type(out, field);
        buffer_printf(out, "` %s", field->name);
        put_range(out, field);
    }
    const char *note = row_note(row);
    buffer_printf(out, " |%s%s |\n", *note ? " " : "", note);
}

static void put_records(Buffer *out) {
    buffer_printf(out, "| Record | Fields | Notes |\n|---|---|---|\n");
    ROWS_EACH (row) {
        if (row->type == ROW_RECORD && record_needs_definition(row)) {
            buffer_printf(out, "| `%s` |", row->name);
            put_fields_and_note(out, row);
        }
    }
}

static void put_reasons(Buffer *out) {
    buffer_printf(out, "| Number | Name | Meaning |\n|---|---|---|\n");
    ROWS_EACH (row) {
        if (row->type == ROW_REASON) {
            const char *note = row_note(row);
            buffer_printf(out, "| %d | `%s` | %s%s%s |\n", row->number, row->name, row->text,
                          *note ? ". " : "", note);
        }
    }
}

static const Row *section_named(const char *name) {
    ROWS_EACH (row) {
        if (row->type == ROW_SECTION && strcmp(row->name, name) == 0) {
            return row;
        }
    }
    schema_fail("the specification lists the section %s, which is not here", name);
}

static void put_sections(Buffer *out, char *names, bool is_listed[SECTION_TYPES]) {
    buffer_printf(out, "| Type | Section | Fields | Notes |\n|---|---|---|---|\n");
    for (char *name = strtok(names, " "); name && strcmp(name, "-->") != 0;
         name = strtok(NULL, " ")) {
        const Row *row = section_named(name);
        buffer_printf(out, "| %d | `%s` |", row->number, row->name);
        put_fields_and_note(out, row);
        is_listed[row->number] = true;
    }
}

static void put_traits(Buffer *out, unsigned traits) {
    static const struct {
        unsigned trait;
        const char *words;
    } WORDS[] = {
        {FOR_PLAYERS, "player"},
        {FOR_GAME, "game"},
        {FOR_SUPPORT | FOR_VIEWERS, "support"},
        {FOR_VIEWERS, "viewer"},
        {IN_BATCHES, "batch"},
        {IS_PREDICTED, "predicted"},
        {MAKES_UNITS, "makes"},
        {DESTROYS_UNITS, "destroys"},
    };
    const char *separator = " ";
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (traits & WORDS[i].trait) {
            buffer_printf(out, "%s%s", separator, WORDS[i].words);
            separator = ", ";
        }
    }
}

static void put_requests(Buffer *out, const char *range, bool is_listed[SECTION_TYPES]) {
    char *dash = NULL;
    long first = strtol(range, &dash, 10);
    long last = *dash == '-' ? strtol(dash + 1, NULL, 10) : first;
    buffer_printf(out, "| Type | Operation | Traits | Fields | Notes |\n|---|---|---|---|---|\n");
    ROWS_EACH (row) {
        int in_page = row->number % TYPES_IN_A_PAGE;
        if (row->type == ROW_REQUEST && in_page >= first && in_page <= last) {
            buffer_printf(out, "| %d | `%s` |", row->number, row->name);
            put_traits(out, row->traits);
            buffer_printf(out, " |");
            put_fields_and_note(out, row);
            is_listed[row->number] = true;
        }
    }
}

// `wanted` is what follows the marker on its line.
static void put_table(Buffer *out, Slice wanted, bool is_listed[SECTION_TYPES]) {
    bool are_sections = slice_strip(&wanted, "sections ");
    bool are_requests = slice_strip(&wanted, "requests ");
    char *rest = slice_alloc_text(wanted);
    if (are_sections) {
        put_sections(out, rest, is_listed);
    } else if (are_requests) {
        put_requests(out, rest, is_listed);
    } else if (slice_starts_with(wanted, "records ")) {
        put_records(out);
    } else if (slice_starts_with(wanted, "reasons ")) {
        put_reasons(out);
    } else {
        schema_fail("the specification asks for an unknown table: %s", rest);
    }
    free(rest);
}

// Takes it off the page, without its line break.
static Slice take_line(Slice *page) {
    const uint8_t *end = memchr(page->data, '\n', page->size);
    Slice line = {page->data, end ? (size_t)(end - page->data) : page->size};
    *page = slice_from(*page, end ? line.size + 1 : line.size);
    return line;
}

void write_specification(Buffer *out, Slice page) {
    bool is_listed[SECTION_TYPES] = {false};
    while (page.size) {
        Slice line = take_line(&page);
        buffer_printf(out, "%.*s\n", SLICE_ARGS(line));
        if (slice_strip(&line, MARKER)) {
            put_table(out, line, is_listed);
            while (slice_starts_with(page, "|")) { // the old table
                take_line(&page);
            }
        }
    }
    ROWS_EACH (row) {
        if (row_is_section(row) && !is_listed[row->number]) {
            schema_fail("add %s to a `" MARKER "sections` line of proto/README.md", row->name);
        }
    }
}
