// JSON that is kept as text, and compared as a value. Its numbers are never rounded, and it is held
// to RFC 8259, since other programs' parsers will read the very text.
#ifndef COFFER_JSON_VALUE_H
#define COFFER_JSON_VALUE_H

#include "base/bytes.h"
#include "base/problem.h"

// The length of the value that the text starts with, judged by its quotes and brackets alone. All
// of the text, if those do not close.
size_t json_value_length(Slice text);

// Appends bytes that are equal just for equal values. Texts among them order bytewise. Returns
// false, with a problem as json_parse gives it, unless the text is one strict value.
bool json_put_canonical(Buffer *out, Slice text, Problem *problem);

#endif
