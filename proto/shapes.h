// The sections of schema.def as data, for code that treats all of them alike.
#ifndef COFFER_SHAPES_H
#define COFFER_SHAPES_H

#include "proto/sections.h"

// Integers, whose kind is their width in bytes; then a reason, bytes, records and lists.
typedef enum {
    FIELD_U8 = 1,
    FIELD_U16 = 2,
    FIELD_U32 = 4,
    FIELD_U64 = 8,
    FIELD_REASON,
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
    FIELD_IDENTITIES,
    FIELD_AGES,
    FIELD_MADE,
    FIELD_GOODS,
    // These two only tell generated code more.
    FIELD_FLAG = FIELD_U8,
    FIELD_HASH = FIELD_U64, // it may need more than the 53 bits that a script's number has
    // A request's item id or recipe index. The engine translates these if the catalog has changed.
    FIELD_ITEM = FIELD_U32,
    FIELD_RECIPE = FIELD_U32,
} FieldKind;

typedef enum { ENCODED_AS_NUMBER, ENCODED_AS_BYTES, ENCODED_AS_RECORD, ENCODED_AS_LIST } Encoding;

static inline Encoding field_encoding(FieldKind kind) {
    if (kind >= FIELD_PLACES) {
        return ENCODED_AS_LIST;
    }
    if (kind >= FIELD_OWNER) {
        return ENCODED_AS_RECORD;
    }
    return kind >= FIELD_FIXED ? ENCODED_AS_BYTES : ENCODED_AS_NUMBER;
}

typedef struct {
    const char *name; // NULL ends a list of fields
    FieldKind kind;
    bool is_later; // it may be left out: see schema.def
    size_t offset;
    int64_t least;
    int64_t most;
    const char *spelled; // its kind in the schema, which tells ITEM from U32
} Field;

// What the schema says of a request, as bits.
enum {
    FOR_PLAYERS = 1 << 0, // who may ask
    FOR_GAME = 1 << 1,
    NEEDS_CONNECTION = 1 << 2, // it is about a link or a session, so no other actor can ask
    IN_BATCHES = 1 << 3,       // it may be a step of one
    IS_QUERY = 1 << 4,         // it is safe to repeat, so its answer is not kept
    IS_PREDICTED = 1 << 5,     // it is a rule of shared/rules, which clients run too
    MAKES_UNITS = 1 << 6,      // those that its handler names with transaction_allow_making
    DESTROYS_UNITS = 1 << 7,   // any
    FOR_SUPPORT = 1 << 8,      // support may ask too, if it says why
    FOR_VIEWERS = 1 << 9,      // so may viewers, and support without saying why
};

// 0 for a type that is no request.
unsigned request_traits(int type);
// This goes by the number, so that it holds for a later version's queries too.
bool request_is_query(int type);
// All queries but `reload`, which is one only in that it is safe to repeat.
bool request_only_reads(int type);

// NULL for a type that this version does not know.
const char *section_name(int type);
const Field *section_fields(int type);
// NULL if the section has no field of that name.
const Field *section_field(int type, const char *name);

// The parts of a record, or of a list's entries; NULL for any other kind.
const Field *field_parts(FieldKind kind);

#endif
