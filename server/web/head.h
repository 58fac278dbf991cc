// Reads the head of an HTTP/1 request (RFC 9112). libwebsockets 4.1 cannot be left to: it turns the
// name "x%2F..%2Fy" into "y", ends one at "%0A", and hides a second Idempotency-Key.
#ifndef COFFER_HEAD_H
#define COFFER_HEAD_H

#include "web/web_server.h"

typedef struct {
    WebRequest request;
    WebParameter parameters[PARAMETERS_MAX];
    uint64_t content_length;
    bool is_chunked;
    bool expects_continue;
    bool is_http_1_0;
    bool is_last; // on its connection
} Head;

// The size of the head that `input` starts with, or 0 if its end has yet to come. The first
// `searched` bytes are known not to hold that end.
size_t head_size(Slice input, size_t searched);
// Decodes a whole head in place, and points into it. Returns NULL, or why it is a bad request.
const char *head_parse(uint8_t *bytes, size_t size, Head *head);

#endif
