// The sections of sections.def as data, for code that treats all of them alike.
#ifndef COFFER_SHAPES_H
#define COFFER_SHAPES_H

#include "sections.h"

// Integers, whose kind is their width in bytes; then bytes, records and lists.
typedef enum {
    FIELD_U8 = 1,
    FIELD_U16 = 2,
    FIELD_U32 = 4,
    FIELD_U64 = 8,
    FIELD_FIXED,
    FIELD_BYTES,
    FIELD_NAME,
    FIELD_OWNER,
    FIELD_PARTY,
    FIELD_PLACE,
    FIELD_TARGET,
    FIELD_KEEP,
    FIELD_PLACES,
    FIELD_NAMES,
    FIELD_STACKS,
    FIELD_SLOTS,
    FIELD_SERIALS,
    FIELD_TAGS,
    FIELD_AMOUNTS,
    FIELD_RECORDS,
    FIELD_TRAITS,
} FieldKind;

typedef enum { ENCODED_AS_NUMBER, ENCODED_AS_BYTES, ENCODED_AS_RECORD, ENCODED_AS_LIST } Encoding;

static inline Encoding field_encoding(FieldKind kind) {
    return kind >= FIELD_PLACES  ? ENCODED_AS_LIST
           : kind >= FIELD_OWNER ? ENCODED_AS_RECORD
           : kind >= FIELD_FIXED ? ENCODED_AS_BYTES
                                 : ENCODED_AS_NUMBER;
}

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

// The parts of a record, or of a list's entries; NULL for any other kind.
const Field *field_parts(FieldKind kind);

#endif
