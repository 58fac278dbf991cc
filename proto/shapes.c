#include "proto/shapes.h"

#define FIELD(kind, name, least, most)                                                             \
    {#name, FIELD_##kind, false, offsetof(Self, name), least, most, #kind},
#define LATER(kind, name, least, most)                                                             \
    {#name, FIELD_##kind, true, offsetof(Self, name), least, most, #kind},

// Returns the fields of `Struct`, closed by a nameless one that lies at its end.
#define RETURN_FIELDS(Struct, ...)                                                                 \
    {                                                                                              \
        typedef Struct Self;                                                                       \
        static const Field list[] = {__VA_ARGS__{.offset = sizeof(Self)}};                         \
        return list;                                                                               \
    }

const char *section_name(int type) {
    switch (type) {
#define SECTION(number, TYPE, Struct, name, ...)                                                   \
    case number:                                                                                   \
        return #name;
#include "proto/schema.def"
    default:
        return NULL;
    }
}

const Field *section_fields(int type) {
    switch (type) {
#define SECTION(number, TYPE, Struct, name, ...)                                                   \
    case number:                                                                                   \
        RETURN_FIELDS(Struct, __VA_ARGS__)
#include "proto/schema.def"
    default:
        return NULL;
    }
}

const Field *section_field(int type, const char *name) {
    for (const Field *field = section_fields(type); field && field->name; field++) {
        if (strcmp(field->name, name) == 0) {
            return field;
        }
    }
    return NULL;
}

const Field *field_parts(FieldKind kind) {
    switch (kind) {
#define RECORD(KIND, Struct, name, ...)                                                            \
    case FIELD_##KIND:                                                                             \
        RETURN_FIELDS(Struct, __VA_ARGS__)
#include "proto/schema.def"
    default:
        return NULL;
    }
}

unsigned request_traits(int type) {
    static const unsigned TRAITS[SECTION_TYPES] = {
#define REQUEST(number, TYPE, Struct, name, feature, handler, traits, ...) [number] = (traits),
#include "proto/schema.def"
    };
    return type >= 0 && type < SECTION_TYPES ? TRAITS[type] : 0;
}

bool request_is_query(int type) {
    return type % TYPES_IN_A_PAGE >= FIRST_QUERY;
}

bool request_only_reads(int type) {
    return request_is_query(type) && type != SECTION_RELOAD;
}
