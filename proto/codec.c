#include "proto/codec.h"

#include "base/text.h"

#include <inttypes.h>

enum { TYPE_WIDTH = 2, LENGTH_WIDTH = 4, LIST_COUNT_WIDTH = 2 };

// A reason is one byte. From this number on, it is this byte and then the number in two more.
enum { WIDE_REASON = UINT8_MAX };

bool is_name(Slice text) {
    return text.size > 0 && text.size <= NAME_BYTES_MAX && text_is_printable(text);
}

static Reason check_number(const Field *field, int64_t value) {
    return value >= field->least && value <= field->most ? REASON_OK : REASON_OUT_OF_RANGE;
}

static Reason check_bytes(const Field *field, Slice bytes) {
    Reason reason = check_number(field, (int64_t)bytes.size);
    if (field->kind == FIELD_NAME && (reason || !text_is_printable(bytes))) {
        return REASON_BAD_NAME;
    }
    return reason;
}

static size_t length_width(const Field *field) {
    return field->kind == FIELD_NAME ? 1 : LENGTH_WIDTH;
}

static Reason put_fields(Buffer *out, const Field *fields, const void *record);
static Reason get_fields(Reader *reader, const Field *fields, void *record);

static Reason put_bytes(Buffer *out, const Field *field, Slice bytes) {
    Reason reason = check_bytes(field, bytes);
    if (!reason && field->kind != FIELD_FIXED) {
        buffer_put(out, bytes.size, length_width(field));
    }
    if (!reason) {
        buffer_append(out, bytes);
    }
    return reason;
}

// Each width is a case of its own, which the compiler makes one store or load.
static Reason put_number(Buffer *out, const Field *field, int64_t value, size_t width) {
    Reason reason = check_number(field, value);
    if (reason) {
        return reason;
    }
    switch (width) {
    case 1:
        buffer_put(out, (uint64_t)value, 1);
        break;
    case 2:
        buffer_put(out, (uint64_t)value, 2);
        break;
    case 4:
        buffer_put(out, (uint64_t)value, 4);
        break;
    default:
        buffer_put(out, (uint64_t)value, 8);
    }
    return REASON_OK;
}

static Reason put_reason(Buffer *out, const Field *field, int64_t value) {
    if (value < WIDE_REASON) {
        return put_number(out, field, value, 1);
    }
    buffer_put(out, WIDE_REASON, 1);
    return put_number(out, field, value, 2);
}

static uint64_t get_reason(Reader *reader) {
    uint64_t first = reader_int(reader, 1);
    return first == WIDE_REASON ? reader_int(reader, 2) : first;
}

static uint64_t get_number(Reader *reader, size_t width) {
    switch (width) {
    case 1:
        return reader_int(reader, 1);
    case 2:
        return reader_int(reader, 2);
    case 4:
        return reader_int(reader, 4);
    default:
        return reader_int(reader, 8);
    }
}

static Reason put_field(Buffer *out, const Field *field, const void *value) {
    switch (field_encoding(field->kind)) {
    case ENCODED_AS_BYTES:
        return put_bytes(out, field, *(const Slice *)value);
    case ENCODED_AS_RECORD:
        return put_fields(out, field_parts(field->kind), value);
    case ENCODED_AS_LIST: {
        const Packed *list = value;
        Reason reason = put_number(out, field, list->count, LIST_COUNT_WIDTH);
        buffer_append(out, list->bytes);
        return reason;
    }
    default:
        if (field->kind == FIELD_REASON) {
            return put_reason(out, field, *(const int64_t *)value);
        }
        return put_number(out, field, *(const int64_t *)value, field->kind);
    }
}

static bool is_empty(const Field *field, const void *value) {
    switch (field_encoding(field->kind)) {
    case ENCODED_AS_BYTES:
        return ((const Slice *)value)->size == 0;
    case ENCODED_AS_LIST:
        return ((const Packed *)value)->count == 0;
    case ENCODED_AS_RECORD:
        for (const Field *part = field_parts(field->kind); part->name; part++) {
            if (!is_empty(part, (const char *)value + part->offset)) {
                return false;
            }
        }
        return true;
    default:
        return *(const int64_t *)value == 0;
    }
}

bool wire_ends_before(const Field *field, const void *record) {
    for (; field->name; field++) {
        if (!field->is_later || !is_empty(field, (const char *)record + field->offset)) {
            return false;
        }
    }
    return true;
}

static Reason put_fields(Buffer *out, const Field *fields, const void *record) {
    Reason reason = REASON_OK;
    for (const Field *field = fields; !reason && !wire_ends_before(field, record); field++) {
        reason = put_field(out, field, (const char *)record + field->offset);
    }
    return reason;
}

Reason wire_try_put(Buffer *out, const Section *section) {
    const Field *fields = section_fields(section->type);
    REQUIRE(fields != NULL);
    size_t start = out->size;
    buffer_put(out, (uint64_t)section->type, TYPE_WIDTH);
    buffer_put(out, 0, LENGTH_WIDTH);
    size_t body = out->size;
    // Every member of the union starts where its first does.
    Reason reason = put_fields(out, fields, &section->challenge);
    buffer_put_at(out, start + TYPE_WIDTH, out->size - body, LENGTH_WIDTH);
    if (reason) {
        out->size = start;
    }
    return reason;
}

void wire_put(Buffer *out, const Section *section) {
    Reason reason = wire_try_put(out, section);
    REQUIRE(reason == REASON_OK);
}

static Reason get_list(Reader *reader, const Field *field, Packed *list) {
    list->count = (int64_t)reader_int(reader, LIST_COUNT_WIDTH);
    list->bytes = reader->rest;
    Reason reason = check_number(field, list->count);
    for (int64_t i = 0; i < list->count && !reason; i++) {
        ListEntry entry;
        reason = get_fields(reader, field_parts(field->kind), &entry);
    }
    list->bytes.size -= reader->rest.size;
    return reason;
}

static Reason get_field(Reader *reader, const Field *field, void *value) {
    switch (field_encoding(field->kind)) {
    case ENCODED_AS_BYTES:
        *(Slice *)value = field->kind == FIELD_FIXED ? reader_bytes(reader, (size_t)field->most)
                                                     : reader_sized(reader, length_width(field));
        return check_bytes(field, *(Slice *)value);
    case ENCODED_AS_RECORD:
        return get_fields(reader, field_parts(field->kind), value);
    case ENCODED_AS_LIST:
        return get_list(reader, field, value);
    default: {
        uint64_t number =
            field->kind == FIELD_REASON ? get_reason(reader) : get_number(reader, field->kind);
        *(int64_t *)value = number > INT64_MAX ? -1 : (int64_t)number;
        return check_number(field, *(int64_t *)value);
    }
    }
}

static Reason get_fields(Reader *reader, const Field *fields, void *record) {
    Reason reason = REASON_OK;
    for (const Field *field = fields; field->name && !reason; field++) {
        if (field->is_later && reader->rest.size == 0) {
            break;
        }
        reason = get_field(reader, field, (char *)record + field->offset);
    }
    return reader->failed ? REASON_MALFORMED : reason;
}

Reason wire_get(Reader *message, Section *section) {
    *section = (Section){.type = (int)reader_int(message, TYPE_WIDTH)};
    Reader body = reader_of(reader_sized(message, LENGTH_WIDTH));
    if (message->failed) {
        return REASON_MALFORMED;
    }
    const Field *fields = section_fields(section->type);
    if (fields == NULL) {
        return REASON_OK;
    }
    Reason reason = get_fields(&body, fields, &section->challenge);
    section->has_unknown_fields = body.rest.size > 0;
    return reason;
}

int wire_skip(Reader *message) {
    int type = (int)reader_int(message, TYPE_WIDTH);
    reader_sized(message, LENGTH_WIDTH);
    return type;
}

Reason wire_try_pack(Packer *list, FieldKind kind, const void *entry) {
    list->count++;
    return put_fields(&list->bytes, field_parts(kind), entry);
}

void wire_pack(Packer *list, FieldKind kind, const void *entry) {
    Reason reason = wire_try_pack(list, kind, entry);
    REQUIRE(reason == REASON_OK);
}

Packed wire_packed(const Packer *list) {
    return (Packed){list->count, buffer_slice(&list->bytes)};
}

static bool explain_fields(Buffer *out, const Field *fields, const void *record);

static bool explain_range(Buffer *out, const Field *field, int64_t found, const char *verb,
                          const char *unit) {
    if (check_number(field, found) == REASON_OK) {
        return false;
    }
    buffer_printf(out, "%s must %s from %" PRId64 " to %" PRId64 "%s", field->name, verb,
                  field->least, field->most, unit);
    return true;
}

static bool explain_entries(Buffer *out, const Field *field, const Packed *list) {
    Reader entries = reader_of(list->bytes);
    for (int64_t i = 0; i < list->count; i++) {
        ListEntry entry = {0};
        if (get_fields(&entries, field_parts(field->kind), &entry)) {
            buffer_printf(out, "%s: ", field->name);
            return explain_fields(out, field_parts(field->kind), &entry);
        }
    }
    return false;
}

static bool explain_field(Buffer *out, const Field *field, const void *value) {
    switch (field_encoding(field->kind)) {
    case ENCODED_AS_BYTES:
        return explain_range(out, field, (int64_t)((const Slice *)value)->size, "have", " bytes");
    case ENCODED_AS_RECORD:
        return explain_fields(out, field_parts(field->kind), value);
    case ENCODED_AS_LIST:
        return explain_range(out, field, ((const Packed *)value)->count, "have", " entries") ||
               explain_entries(out, field, value);
    default:
        return explain_range(out, field, *(const int64_t *)value, "be", "");
    }
}

// Stops at the first fault, as reading and writing do. Returns whether there is one.
static bool explain_fields(Buffer *out, const Field *fields, const void *record) {
    for (const Field *field = fields; field && field->name; field++) {
        if (explain_field(out, field, (const char *)record + field->offset)) {
            return true;
        }
    }
    return false;
}

void wire_explain(Buffer *out, const Section *section) {
    explain_fields(out, section_fields(section->type), &section->challenge);
}

void wire_explain_entry(Buffer *out, FieldKind kind, const void *entry) {
    explain_fields(out, field_parts(kind), entry);
}

bool wire_unpack(Packed *list, FieldKind kind, void *entry) {
    if (list->count == 0) {
        return false;
    }
    Reader reader = reader_of(list->bytes);
    Reason reason = get_fields(&reader, field_parts(kind), entry);
    REQUIRE(reason == REASON_OK);
    *list = (Packed){list->count - 1, reader.rest};
    return true;
}
