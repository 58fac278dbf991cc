// Systems build the parser in its lenient form. It would let folded lines, blanks in a header's
// name, some control bytes and any two bytes after a chunk pass, where a proxy may read something
// else. So it is fed whole lines that have been screened, and each callback then gets a whole
// value.
#include "web/request.h"

#include "base/alloc.h"
#include "web/target.h"

#include <strings.h>

static const char BAD_REQUEST_LINE[] = "the request line is malformed";
static const char BAD_HEADER[] = "a header is malformed";
static const char BAD_CHUNKS[] = "the body's chunks are malformed, or have a trailer";
static const char BAD_FRAMING[] =
    "Transfer-Encoding must be chunked, in HTTP/1.1 and without Content-Length";

// The first cause stays. It returns what makes the parser stop.
static int refuse_as(HttpRequest *request, WebStatus status, const char *cause) {
    if (request->stage != REQUEST_REFUSED) {
        request->stage = REQUEST_REFUSED;
        request->refusal = status;
        fail(&request->cause, "%s", cause);
    }
    return -1;
}

static int refuse(HttpRequest *request, const char *cause) {
    return refuse_as(request, WEB_BAD_REQUEST, cause);
}

static int refuse_line(HttpRequest *request) {
    if (request->stage == REQUEST_IN_BODY) {
        return refuse(request, BAD_CHUNKS);
    }
    return refuse(request, request->target.data ? BAD_HEADER : BAD_REQUEST_LINE);
}

static bool is_word(Slice text, const char *word) {
    return text.size == strlen(word) && strncasecmp((const char *)text.data, word, text.size) == 0;
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static WebMethod method_of(const http_parser *parser) {
    switch (parser->method) {
    case HTTP_GET:
        return WEB_GET;
    case HTTP_HEAD:
        return WEB_HEAD;
    case HTTP_POST:
        return WEB_POST;
    default:
        return WEB_OTHER_METHOD;
    }
}

// The parser would take any version, and any letters for "HTTP".
static int on_url(http_parser *parser, const char *at, size_t size) {
    HttpRequest *request = parser->data;
    request->head.method = method_of(parser);
    Slice version = {(const uint8_t *)at + size, strcspn(at + size, "\r\n")};
    request->is_http_1_0 = slice_is(version, " HTTP/1.0");
    if (!(request->is_http_1_0 || slice_is(version, " HTTP/1.1")) || is_blank(at[-2]) ||
        memchr(at, '\t', size) || parser->method == HTTP_CONNECT) {
        return refuse_line(request);
    }
    request->target = (Slice){(const uint8_t *)at, size};
    return 0;
}

// A trailer is refused, since it could hold a header that must not be ignored.
static int on_header_field(http_parser *parser, const char *at, size_t size) {
    HttpRequest *request = parser->data;
    const struct {
        const char *name;
        Slice *value;
        const char *twice;
    } singles[] = {
#define SINGLE(name, value) {name, &request->value, "the header " name " is given twice"}
        SINGLE("Authorization", head.authorization),
        SINGLE("Content-Length", content_length),
        SINGLE("Content-Type", head.content_type),
        SINGLE("Expect", expect),
        SINGLE("Host", head.host),
        SINGLE("Idempotency-Key", head.idempotency_key),
        SINGLE("Last-Event-ID", head.last_event_id),
        SINGLE("Origin", head.origin),
        SINGLE("Sec-WebSocket-Key", socket_key),
        SINGLE("Sec-WebSocket-Version", socket_version),
        SINGLE("Transfer-Encoding", transfer_encoding),
        SINGLE("Upgrade", upgrade),
#undef SINGLE
    };
    if (request->stage != REQUEST_IN_HEAD || memchr(at, ' ', size)) {
        return refuse_line(request);
    }
    Slice name = {(const uint8_t *)at, size};
    request->value = NULL;
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        if (is_word(name, singles[i].name)) {
            request->value = singles[i].value;
            return request->value->data ? refuse(request, singles[i].twice) : 0;
        }
    }
    return 0;
}

static int on_header_value(http_parser *parser, const char *at, size_t size) {
    HttpRequest *request = parser->data;
    while (size && is_blank(at[size - 1])) {
        size--;
    }
    if (request->value) {
        *request->value = (Slice){(const uint8_t *)at, size};
    }
    return 0;
}

static int on_headers_complete(http_parser *parser) {
    HttpRequest *request = parser->data;
    bool is_chunked = parser->flags & F_CHUNKED;
    if (request->transfer_encoding.data &&
        (!is_chunked || !is_word(request->transfer_encoding, "chunked") || request->is_http_1_0)) {
        return refuse(request, BAD_FRAMING);
    }
    const char *fault = target_decode(request->target, &request->head, request->parameters);
    if (fault) {
        return refuse(request, fault);
    }
    request->head.has_idempotency_key = request->head.idempotency_key.data != NULL;
    request->promised = request->content_length.data ? parser->content_length : 0;
    request->has_body = is_chunked || request->promised;
    request->expects_continue = !request->is_http_1_0 && is_word(request->expect, "100-continue");
    request->offers_websocket =
        parser->upgrade && parser->method == HTTP_GET && is_word(request->upgrade, "websocket");
    request->is_last |= request->is_http_1_0 || !http_should_keep_alive(parser);
    request->stage = REQUEST_HAS_HEAD;
    return 0;
}

static int check_promise(HttpRequest *request) {
    if (request->promised <= request->body_bytes_max - request->body.size) {
        return 0;
    }
    Problem cause;
    fail(&cause, "the body may have %zu bytes at most", request->body_bytes_max);
    return refuse_as(request, WEB_TOO_LARGE, cause.text);
}

// The parser would take any byte above 127 for the digit 0.
static int on_chunk_header(http_parser *parser) {
    HttpRequest *request = parser->data;
    const char *line = &request->text[request->line_start];
    if (strspn(line, "0123456789ABCDEFabcdef") != strcspn(line, ";\r")) {
        return refuse_line(request);
    }
    request->promised = parser->content_length;
    return check_promise(request);
}

static int on_body(http_parser *parser, const char *at, size_t size) {
    buffer_append(&((HttpRequest *)parser->data)->body, (Slice){(const uint8_t *)at, size});
    return 0;
}

static int on_message_complete(http_parser *parser) {
    HttpRequest *request = parser->data;
    if (request->stage == REQUEST_IN_BODY) {
        request->stage = REQUEST_WHOLE;
    }
    return 0;
}

static void parse(HttpRequest *request, const char *bytes, size_t size) {
    static const http_parser_settings CALLBACKS = {.on_url = on_url,
                                                   .on_header_field = on_header_field,
                                                   .on_header_value = on_header_value,
                                                   .on_headers_complete = on_headers_complete,
                                                   .on_chunk_header = on_chunk_header,
                                                   .on_body = on_body,
                                                   .on_message_complete = on_message_complete};
    http_parser *parser = &request->parser;
    if (parser->data == NULL) {
        http_parser_init(parser, HTTP_REQUEST);
        parser->data = request;
    }
    http_parser_execute(parser, &CALLBACKS, bytes, size);
    enum http_errno error = HTTP_PARSER_ERRNO(parser);
    if (error == HPE_INVALID_CONTENT_LENGTH && request->stage == REQUEST_IN_HEAD) {
        bool has_overflown =
            (parser->flags & F_CONTENTLENGTH) && parser->content_length >= UINT64_MAX / 10;
        refuse_as(request, has_overflown ? WEB_TOO_LARGE : WEB_BAD_REQUEST,
                  has_overflown ? "Content-Length is too large" : "Content-Length is no number");
    } else if (error == HPE_UNEXPECTED_CONTENT_LENGTH) {
        refuse(request, BAD_FRAMING);
    } else if (error != HPE_OK) {
        refuse_line(request);
    }
}

// In the head, a bare LF ends a line too, for scripts. A proxy may see that otherwise, so no
// request may follow.
static void take_line(HttpRequest *request, bool has_return) {
    const char *line = &request->text[request->line_start];
    size_t size = request->text_size - request->line_start;
    bool is_in_body = request->stage == REQUEST_IN_BODY;
    if (is_blank(line[0]) || (is_in_body && !has_return) ||
        (request->follows_data && size != strlen("\r\n"))) {
        refuse_line(request);
        return;
    }
    request->is_last |= !has_return;
    request->follows_data = false;
    parse(request, line, size);
    if (is_in_body) {
        request->text_size = request->line_start;
    } else {
        request->line_start = request->text_size;
    }
}

static void take_line_byte(HttpRequest *request, uint8_t byte) {
    size_t size = request->text_size - request->line_start;
    bool follows_return = size && request->text[request->text_size - 1] == '\r';
    bool is_control = (byte < ' ' && byte != '\t' && byte != '\r' && byte != '\n') || byte == 0x7f;
    if (request->stage == REQUEST_IN_HEAD && request->text_size == HEADER_BYTES_MAX) {
        refuse_as(request, WEB_HEADERS_TOO_LARGE, "the target and the headers may have 8 KiB");
    } else if (is_control || (follows_return && byte != '\n') ||
               (request->stage == REQUEST_IN_BODY && size == CHUNK_LINE_BYTES_MAX)) {
        refuse_line(request);
    } else {
        request->text[request->text_size++] = (char)byte;
        if (byte == '\n') {
            take_line(request, follows_return);
        }
    }
}

void http_request_take(HttpRequest *request, Slice *input) {
    while (input->size &&
           (request->stage == REQUEST_IN_HEAD || request->stage == REQUEST_IN_BODY)) {
        size_t size = 1;
        if (request->promised) {
            size = (size_t)MIN_OF(request->promised, input->size);
            request->promised -= size;
            request->follows_data = true;
            parse(request, (const char *)input->data, size);
        } else {
            take_line_byte(request, input->data[0]);
        }
        *input = slice_from(*input, size);
    }
}

void http_request_expect_body(HttpRequest *request, size_t bytes_max) {
    REQUIRE(request->stage == REQUEST_HAS_HEAD);
    request->stage = request->has_body ? REQUEST_IN_BODY : REQUEST_WHOLE;
    request->body_bytes_max = bytes_max;
    check_promise(request);
}

void http_request_destroy(HttpRequest *request) {
    if (request) {
        buffer_free(&request->body);
        free(request);
    }
}
