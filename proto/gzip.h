// The compression of the catalog's parts, from zlib.
#ifndef COFFER_GZIP_H
#define COFFER_GZIP_H

#include "base/bytes.h"

// Appends one gzip member.
void gzip_compress(Buffer *out, Slice text);
// Appends the text. Returns false, with `out` as it was, unless `packed` is just one gzip member
// whose text has that size. So no input can make more than the caller expects.
bool gzip_inflate(Buffer *out, Slice packed, size_t size);

#endif
