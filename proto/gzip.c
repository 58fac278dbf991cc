#include "proto/gzip.h"

#include <limits.h>

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16, USUAL_MEMORY_LEVEL = 8 };

void gzip_compress(Buffer *out, Slice text) {
    REQUIRE(text.size <= INT_MAX);
    z_stream stream = {.next_in = text.data, .avail_in = (uInt)text.size};
    int status = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                              USUAL_MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    REQUIRE(status == Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
    stream.next_out = buffer_extend(out, stream.avail_out);
    status = deflate(&stream, Z_FINISH);
    REQUIRE(status == Z_STREAM_END);
    out->size -= stream.avail_out;
    deflateEnd(&stream);
}

bool gzip_inflate(Buffer *out, Slice packed, size_t size) {
    REQUIRE(packed.size <= INT_MAX && size <= INT_MAX);
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = buffer_extend(out, size),
                       .avail_out = (uInt)size};
    int status = inflateInit2(&stream, GZIP_WINDOW_BITS);
    REQUIRE(status == Z_OK);
    status = inflate(&stream, Z_FINISH);
    bool is_whole = status == Z_STREAM_END && stream.avail_in == 0 && stream.avail_out == 0;
    inflateEnd(&stream);
    if (!is_whole) {
        out->size -= size;
    }
    return is_whole;
}
