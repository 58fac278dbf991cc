// Reads one HTTP/1 request with http-parser, from the pieces in which it arrives.
#ifndef COFFER_WEB_REQUEST_H
#define COFFER_WEB_REQUEST_H

#include "web/web_server.h"

#include <http_parser.h>

enum { CHUNK_LINE_BYTES_MAX = 1024 };

typedef enum {
    REQUEST_IN_HEAD,
    REQUEST_HAS_HEAD, // it reads on once its body is expected
    REQUEST_IN_BODY,
    REQUEST_WHOLE,
    REQUEST_REFUSED,
} RequestStage;

// All zeros is a request of which nothing has come. It must not move.
typedef struct {
    RequestStage stage;
    WebStatus refusal;
    Problem cause;

    // These hold from REQUEST_HAS_HEAD on. A header that was not sent has no data.
    WebRequest head;
    WebParameter parameters[PARAMETERS_MAX];
    Slice content_length, transfer_encoding, expect, upgrade, socket_key, socket_version;
    bool has_body;
    bool expects_continue;
    bool offers_websocket;
    bool is_http_1_0;
    bool is_last; // on its connection
    Buffer body;

    http_parser parser;
    Slice target;
    Slice *value; // of the header that is being read, if that is one of the above
    size_t body_bytes_max;
    uint64_t promised; // further bytes of this chunk, or of a body without chunks
    bool follows_data; // the next line ends a chunk
    size_t line_start, text_size;
    // The head, one line between chunks, and a last NUL.
    char text[HEADER_BYTES_MAX + CHUNK_LINE_BYTES_MAX + 1];
} HttpRequest;

// Takes what it can use off the front of `input`.
void http_request_take(HttpRequest *request, Slice *input);
void http_request_expect_body(HttpRequest *request, size_t bytes_max);
// Frees it and its body. Accepts NULL.
void http_request_destroy(HttpRequest *request);

#endif
