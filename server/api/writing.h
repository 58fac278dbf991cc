// Writes JSON straight into a buffer that holds nothing else. A name is NULL for an array's entry,
// or for the top value.
#ifndef COFFER_WRITING_H
#define COFFER_WRITING_H

#include "base/bytes.h"

#define JSON_EXACT_MAX ((INT64_C(1) << 53) - 1) // JavaScript rounds larger integers

void put_object(Buffer *out, const char *name);
void end_object(Buffer *out);
void put_array(Buffer *out, const char *name);
void end_array(Buffer *out);

// One that is past JSON_EXACT_MAX becomes a string.
void put_integer(Buffer *out, const char *name, int64_t number);
void put_flag(Buffer *out, const char *name, bool flag);
// A byte that is no UTF-8 becomes U+FFFD.
void put_text(Buffer *out, const char *name, Slice text);
void put_word(Buffer *out, const char *name, const char *text);
// For a text that is known to be one JSON value.
void put_json(Buffer *out, const char *name, Slice json);
void put_null(Buffer *out, const char *name);

// The first two leave out a member that is 0 or empty.
void put_integer_if_any(Buffer *out, const char *name, int64_t number);
void put_text_if_any(Buffer *out, const char *name, Slice text);
void put_text_or_null(Buffer *out, const char *name, Slice text);

#endif
