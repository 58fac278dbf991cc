// The sections of sections.def as data, for code that treats all of them alike.
#ifndef COFFER_SHAPES_H
#define COFFER_SHAPES_H

#include "sections.h"

// An integer kind is its width in bytes.
typedef enum {
    FIELD_U8 = 1,
    FIELD_U16 = 2,
    FIELD_U32 = 4,
    FIELD_U64 = 8,
    FIELD_FIXED,
    FIELD_BYTES,
    FIELD_NAME,
    FIELD_OWNER,
    FIELD_PLACE,
    FIELD_PLACES,
    FIELD_STACKS,
} FieldKind;

typedef struct {
    const char *name; // NULL ends a list of fields
    FieldKind kind;
    size_t offset;
    int64_t least;
    int64_t most;
} Field;

// NULL for a type that this version does not know.
const char *section_name(int type);
const Field *section_fields(int type);

// The parts of an owner, a place or a stack, which lists hold too; NULL for any other kind.
const Field *field_parts(FieldKind kind);

#endif
