#include "proto/shapes.h"

#define FIELD(kind, name, least, most) {#name, FIELD_##kind, offsetof(Self, name), least, most},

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
#undef SECTION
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
#undef SECTION
    default:
        return NULL;
    }
}

// clang-format off
static const Field *address_parts(FieldKind kind) {
    switch (kind) {
    case FIELD_OWNER:
        RETURN_FIELDS(OwnerName,
            FIELD(U8,   kind, OWNER_PLAYER, OWNER_CHEST)
            FIELD(NAME, name, 1, NAME_BYTES_MAX))
    case FIELD_PARTY:
        RETURN_FIELDS(OwnerName,
            FIELD(U8,   kind, OWNER_PLAYER, UINT8_MAX)
            FIELD(NAME, name, 0, NAME_BYTES_MAX))
    case FIELD_PLACE:
    case FIELD_PLACES:
        RETURN_FIELDS(Place,
            FIELD(U64,  inventory, 0, INT64_MAX)
            FIELD(NAME, container, 0, NAME_BYTES_MAX)
            FIELD(U16,  slot,      0, SLOT_INDEX_MAX))
    case FIELD_TARGET:
        RETURN_FIELDS(Target,
            FIELD(OWNER, owner,     0, 0)
            FIELD(U64,   serial,    0, INT64_MAX)
            FIELD(NAME,  container, 0, NAME_BYTES_MAX)
            FIELD(U16,   slot,      0, SLOT_INDEX_MAX)
            FIELD(U8,    extent,    EXTENT_STACK, EXTENT_ALL))
    default:
        return NULL;
    }
}

const Field *field_parts(FieldKind kind) {
    switch (kind) {
    case FIELD_STACKS:
        RETURN_FIELDS(WireStack,
            FIELD(U16,  slot,  0, SLOT_INDEX_MAX)
            FIELD(U32,  item,  0, UINT32_MAX)
            FIELD(U32,  count, 1, COUNT_MAX))
    case FIELD_SLOTS:
        RETURN_FIELDS(WireStack,
            FIELD(U16,  slot, 0, SLOT_INDEX_MAX))
    case FIELD_KEEP:
        RETURN_FIELDS(Keep,
            FIELD(U8,    bound, 0, 1)
            FIELD(NAMES, names, 0, KEPT_NAMES_MAX))
    case FIELD_NAMES:
        RETURN_FIELDS(WireName,
            FIELD(NAME, name, 1, NAME_BYTES_MAX))
    case FIELD_SERIALS:
        RETURN_FIELDS(WireSerial,
            FIELD(U16,  slot,   0, SLOT_INDEX_MAX)
            FIELD(U64,  serial, 1, INT64_MAX))
    case FIELD_TAGS:
        RETURN_FIELDS(WireTag,
            FIELD(NAME, name,  1, TAG_NAME_BYTES_MAX)
            FIELD(U32,  value, 1, COUNT_MAX))
    case FIELD_AMOUNTS:
        RETURN_FIELDS(WireTag,
            FIELD(NAME, name,  1, NAME_BYTES_MAX)
            FIELD(U32,  value, 1, COUNT_MAX))
    case FIELD_RECORDS:
        RETURN_FIELDS(RecordId,
            FIELD(U64,  number,  1, INT64_MAX)
            FIELD(U64,  unix_ms, 0, INT64_MAX))
    case FIELD_TRAITS:
        RETURN_FIELDS(WireTraits,
            FIELD(U16,   slot,     0, SLOT_INDEX_MAX)
            FIELD(U8,    turned,   0, 1)
            FIELD(U8,    in_hand,  0, 1)
            FIELD(U16,   belt,     0, UINT16_MAX)
            FIELD(TAGS,  tags,     0, TAGS_MAX)
            FIELD(BYTES, contents, 0, SERVER_MESSAGE_BYTES_MAX))
    default:
        return address_parts(kind);
    }
}
// clang-format on

unsigned request_traits(int type) {
    static const unsigned TRAITS[SECTION_TYPES] = {
#define SECTION(...)
#define REQUEST(number, TYPE, Struct, name, feature, handler, traits, fields) [number] = (traits),
#include "proto/schema.def"
#undef SECTION
    };
    return type >= 0 && type < SECTION_TYPES ? TRAITS[type] : 0;
}

bool request_is_query(int type) {
    return type >= FIRST_QUERY && type < SECTION_TYPES;
}
