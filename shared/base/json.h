// cJSON, made strict: it alone would accept stray bytes, trailing text and escapes that cut a
// string short.
#ifndef COFFER_JSON_H
#define COFFER_JSON_H

#include "base/bytes.h"
#include "base/problem.h"

#include <cJSON.h>

enum { JSON_DEPTH_MAX = 64 };

// Returns NULL with a problem that starts with the line's number and a colon.
cJSON *json_parse(Slice text, Problem *problem);
// The same with a limit, since each value takes 64 bytes of memory or more.
cJSON *json_parse_at_most(Slice text, size_t values_max, Problem *problem);

// The name of a member that `value`, or with `deep` anything inside it, has twice; else NULL.
const char *json_repeated_member(const cJSON *value, bool deep);

cJSON *json_member(const cJSON *object, const char *name);

// Unity's serializer writes a field that has no value as null or "". Accepts NULL.
bool json_is_unset(const cJSON *value);

// Whether `value` is a whole number from `least` to `most`, which must lie within 2^53.
bool json_int(const cJSON *value, int64_t least, int64_t most, int64_t *number);
// Exactly, which cJSON's own numbers are not from 10^15 on.
void json_add_int(cJSON *object, const char *name, int64_t number);

// Appends the compact form. Each number reads back as the very same.
void json_print(Buffer *out, const cJSON *value);

#endif
