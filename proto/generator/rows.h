// The rows of schema.def as data, in their order.
#ifndef COFFER_ROWS_H
#define COFFER_ROWS_H

#include "base/bytes.h"
#include "proto/shapes.h"

typedef struct {
    const char *name; // NULL ends a list
    const char *kind; // as the schema spells it
    FieldKind encoded_as;
    int64_t least;
    int64_t most;
    bool is_later;
} SchemaField;

// Where a call gets a field from: a parameter of some kind, or else a constant.
typedef struct {
    const char *field; // NULL ends a list
    const char *kind;
    const char *parameter;
    const char *constant; // with a parameter, its default
} Binding;

typedef enum {
    ROW_END,
    ROW_RECORD,
    ROW_SECTION,
    ROW_REQUEST,
    ROW_REASON,
    ROW_NOTE,
    ROW_C_CALL,
    ROW_LUA_CALL,
    ROW_GODOT_CALL
} RowType;

typedef struct {
    RowType type;
    int number;
    const char *name;
    const char *constant; // such as CLICK; of a record, its kind
    const char *c_struct;
    const SchemaField *fields;
    const char *text; // a note, a reason's sentence, or a call's doc
    const char *feature;
    const char *handler;
    unsigned traits;
    const Binding *bindings;
} Row;

extern const Row ROWS[];

#define ROWS_EACH(row) for (const Row *row = ROWS; (row)->type != ROW_END; (row)++)

bool row_is_section(const Row *row);
// Empty if the row has none.
const char *row_note(const Row *row);
// The request that a call's row follows.
const Row *row_request_of(const Row *call);
// NULL if it has no such field.
const SchemaField *row_field(const Row *row, const char *name);
// The record of a field that is one, or is a list; else NULL.
const Row *record_of(const SchemaField *field);
// A record of one field stands for that field, and a record may serve two kinds. This is true for
// the first row of any other.
bool record_needs_definition(const Row *record);

// Reports a mistake in the schema, and exits.
PRINTF_LIKE(1) _Noreturn void schema_fail(const char *format, ...);
// Does that for any mistake that the compiler would not catch.
void rows_check(void);

#endif
