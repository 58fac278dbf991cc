// The readable form of a message: `click(place=(inventory=0 container="" slot=3) right=0)`.
#include "codec.h"

#include <inttypes.h>

static void dump_fields(Buffer *out, const Field *fields, const void *record);

static void dump_list(Buffer *out, const Field *field, const Packed *list) {
    const Field *parts = field_parts(field->kind);
    Reader reader = reader_of(list->bytes);
    buffer_printf(out, "[");
    for (int64_t i = 0; i < list->count; i++) {
        union {
            Place place;
            WireStack stack;
        } entry;
        wire_get_fields(&reader, parts, &entry);
        dump_fields(out, parts, &entry);
    }
    buffer_printf(out, "]");
}

static void dump_value(Buffer *out, const Field *field, const void *value) {
    const Slice *bytes = value;
    switch (field->kind) {
    case FIELD_FIXED:
    case FIELD_BYTES: // these hold claims and session ids, which do not belong in a log
        buffer_printf(out, "<%zu bytes>", bytes->size);
        break;
    case FIELD_NAME:
        buffer_printf(out, "\"%.*s\"", SLICE_ARGS(*bytes));
        break;
    case FIELD_OWNER:
    case FIELD_PLACE:
        dump_fields(out, field_parts(field->kind), value);
        break;
    case FIELD_PLACES:
    case FIELD_STACKS:
        dump_list(out, field, value);
        break;
    default:
        buffer_printf(out, "%" PRId64, *(const int64_t *)value);
    }
}

static void dump_fields(Buffer *out, const Field *fields, const void *record) {
    buffer_printf(out, "(");
    for (const Field *field = fields; field->name; field++) {
        buffer_printf(out, "%s%s=", field == fields ? "" : " ", field->name);
        dump_value(out, field, (const char *)record + field->offset);
    }
    buffer_printf(out, ")");
}

void wire_dump(Buffer *out, Slice message) {
    for (Reader reader = reader_of(message); reader.rest.size;) {
        buffer_printf(out, "%s", reader.rest.size == message.size ? "" : " ");
        Section section;
        Reason fault = wire_get(&reader, &section);
        const char *name = section_name(section.type);
        if (name == NULL) {
            buffer_printf(out, "unknown(%d)", section.type);
        } else if (fault) {
            buffer_printf(out, "%s(%s)", name, reason_name(fault));
        } else {
            buffer_printf(out, "%s", name);
            dump_fields(out, section_fields(section.type), &section.challenge);
        }
    }
}
