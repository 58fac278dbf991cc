// The readable form of a message: `click(place=(inventory=0 container="" slot=3) right=0)`.
#include "proto/codec.h"

#include <inttypes.h>

static void dump_fields(Buffer *out, const Field *fields, const void *record);

static void dump_list(Buffer *out, const Field *field, Packed list) {
    buffer_printf(out, "[");
    for (ListEntry entry; wire_unpack(&list, field->kind, &entry);) {
        dump_fields(out, field_parts(field->kind), &entry);
    }
    buffer_printf(out, "]");
}

static void dump_value(Buffer *out, const Field *field, const void *value) {
    const Slice *bytes = value;
    switch (field_encoding(field->kind)) {
    case ENCODED_AS_BYTES:
        if (field->kind == FIELD_NAME) {
            buffer_printf(out, "\"%.*s\"", SLICE_ARGS(*bytes));
        } else { // such as claims and session ids, which do not belong in a log
            buffer_printf(out, "<%zu bytes>", bytes->size);
        }
        break;
    case ENCODED_AS_RECORD:
        dump_fields(out, field_parts(field->kind), value);
        break;
    case ENCODED_AS_LIST:
        dump_list(out, field, *(const Packed *)value);
        break;
    default:
        buffer_printf(out, "%" PRId64, *(const int64_t *)value);
    }
}

static void dump_fields(Buffer *out, const Field *fields, const void *record) {
    buffer_printf(out, "(");
    for (const Field *field = fields; !wire_ends_before(field, record); field++) {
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
