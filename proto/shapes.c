#include "shapes.h"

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
#define SECTION(number, TYPE, Struct, name, fields)                                                \
    case number:                                                                                   \
        return #name;
#include "sections.def"
#undef SECTION
    default:
        return NULL;
    }
}

const Field *section_fields(int type) {
    switch (type) {
#define SECTION(number, TYPE, Struct, name, fields)                                                \
    case number:                                                                                   \
        RETURN_FIELDS(Struct, fields)
#include "sections.def"
#undef SECTION
    default:
        return NULL;
    }
}

// clang-format off
const Field *field_parts(FieldKind kind) {
    switch (kind) {
    case FIELD_OWNER:
        RETURN_FIELDS(OwnerName,
            FIELD(U8,   kind, OWNER_PLAYER, OWNER_CHEST)
            FIELD(NAME, name, 1, NAME_BYTES_MAX))
    case FIELD_PLACE:
    case FIELD_PLACES:
        RETURN_FIELDS(Place,
            FIELD(U64,  inventory, 0, INT64_MAX)
            FIELD(NAME, container, 0, NAME_BYTES_MAX)
            FIELD(U16,  slot,      0, SLOT_INDEX_MAX))
    case FIELD_STACKS:
        RETURN_FIELDS(WireStack,
            FIELD(U16,  slot,  0, SLOT_INDEX_MAX)
            FIELD(U32,  item,  0, UINT32_MAX)
            FIELD(U32,  count, 1, COUNT_MAX))
    default:
        return NULL;
    }
}
// clang-format on
