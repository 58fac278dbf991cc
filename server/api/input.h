// What a caller has sent: a JSON object, or the parameters of a URL. Values stay text until they
// are asked for, because cJSON would round long numbers and respell a stack's data.
//
// The first fault is kept, and after it every call does nothing and gives an empty value. So a
// reader checks once, at its end.
#ifndef COFFER_INPUT_H
#define COFFER_INPUT_H

#include "base/alloc.h"
#include "base/bytes.h"
#include "proto/reasons.h"

enum { OBJECT_MEMBERS_MAX = 64 };

// All zeros is a fresh one. What it gives lasts until it is freed.
typedef struct {
    Reason fault;
    Buffer detail;
    LIST(void *) kept;
} Input;

typedef struct {
    Slice name;
    Slice text;        // no data if the member is absent
    bool is_parameter; // its text is plain, and not JSON
} Value;

typedef struct {
    Input *input;
    Value members[OBJECT_MEMBERS_MAX];
    bool is_taken[OBJECT_MEMBERS_MAX];
    size_t count;
} Object;

typedef LIST(Value) Values;

void input_free(Input *input);
PRINTF_LIKE(3) void input_fail(Input *input, Reason reason, const char *format, ...);
// Takes the buffer, and gives its bytes.
Slice input_keep(Input *input, Buffer *bytes);

// An empty body is an object without members.
void object_of_body(Object *object, Input *input, Slice body);
void object_of_value(Object *object, Input *input, Value value);
void object_add_parameter(Object *object, Slice name, Slice text);
// The first counts null as absent, as it does an empty parameter. The second does not.
Value object_take(Object *object, const char *name);
Value object_take_even_null(Object *object, const char *name);
// For a member that limits what is done or found. It may be left out, but not be null or empty: a
// value that the caller's program has lost must not come to mean "all".
Value object_take_limit(Object *object, const char *name);
// Fails for a member that nobody has taken, since to pass over it might do more than was asked.
void object_finish(const Object *object);

static inline bool value_is_given(Value value) {
    return value.text.data != NULL;
}

// Fails unless it is given.
Value value_require(Input *input, Value value);
// An absent value gives 0, false, or nothing. An integer may be written as a string too.
int64_t value_integer(Input *input, Value value, int64_t least, int64_t most);
bool value_flag(Input *input, Value value);
Slice value_text(Input *input, Value value);
// The caller frees the list.
Values value_entries(Input *input, Value array, size_t most);

#endif
