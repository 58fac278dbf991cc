#include "web/head.h"

#include "base/alloc.h"
#include "base/text.h"

#include <ctype.h>
#include <openssl/crypto.h>
#include <strings.h>

// The headers that the parser acts on itself. One that was not sent has no data.
typedef struct {
    Slice content_length, transfer_encoding, expect;
} Framing;

size_t head_size(Slice input, size_t searched) {
    for (size_t i = MAX_OF(searched, 2); i < input.size; i++) {
        const uint8_t *at = &input.data[i];
        if (at[0] == '\n' && (at[-1] == '\n' || (at[-1] == '\r' && at[-2] == '\n'))) {
            return i + 1;
        }
    }
    return 0;
}

// Takes all before the first `end` off the front, or everything if there is none. `end` is dropped.
static Slice take_until(Slice *text, char end) {
    const uint8_t *found = text->size ? memchr(text->data, end, text->size) : NULL;
    Slice taken = {text->data, found ? (size_t)(found - text->data) : text->size};
    *text = slice_from(*text, taken.size + (found != NULL));
    return taken;
}

// A bare LF ends a line too, for scripts. A proxy may see it otherwise, so no request may follow.
static Slice take_line(Slice *text, Head *head) {
    Slice line = take_until(text, '\n');
    if (line.size && line.data[line.size - 1] == '\r') {
        line.size--;
    } else {
        head->is_last = true;
    }
    return line;
}

static bool is_word(Slice text, const char *word) {
    return text.size == strlen(word) && strncasecmp((const char *)text.data, word, text.size) == 0;
}

static bool is_token(Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        if (!isalnum(text.data[i]) && (!text.data[i] || !strchr("!#$%&'*+-.^_`|~", text.data[i]))) {
            return false;
        }
    }
    return text.size > 0;
}

static bool has_control(Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        if ((text.data[i] < ' ' && text.data[i] != '\t') || text.data[i] == 0x7f) {
            return true;
        }
    }
    return false;
}

// `text` lies in the head's own bytes, which may be changed.
static bool decode(Slice *text, bool is_in_query) {
    uint8_t *out = (uint8_t *)text->data;
    size_t size = 0;
    for (size_t i = 0; i < text->size; i++) {
        int byte = is_in_query && text->data[i] == '+' ? ' ' : text->data[i];
        if (byte == '%') {
            if (i + 2 >= text->size || !isxdigit(text->data[i + 1]) ||
                !isxdigit(text->data[i + 2])) {
                return false;
            }
            byte = OPENSSL_hexchar2int(text->data[i + 1]) * 16 +
                   OPENSSL_hexchar2int(text->data[i + 2]);
            i += 2;
        }
        if (byte == 0) {
            return false;
        }
        out[size++] = (uint8_t)byte;
    }
    text->size = size;
    return true;
}

static const char *read_query(Slice query, Head *head) {
    while (query.size) {
        Slice value = take_until(&query, '&');
        if (value.size == 0) {
            continue;
        }
        if (head->request.parameter_count == PARAMETERS_MAX) {
            return "the query has too many parameters";
        }
        Slice name = take_until(&value, '=');
        if (!decode(&name, true) || !decode(&value, true)) {
            return "the query has a bad percent-encoding";
        }
        head->parameters[head->request.parameter_count++] = (WebParameter){name, value};
    }
    return NULL;
}

// Sets `authority` if the target is a whole URL, as it is for a proxy.
static const char *read_target(Slice target, Slice *authority, Head *head) {
    if (slice_strip(&target, "http://") || slice_strip(&target, "https://")) {
        const uint8_t *path = memchr(target.data, '/', target.size);
        *authority = (Slice){target.data, path ? (size_t)(path - target.data) : target.size};
        target = slice_from(target, authority->size);
    }
    if (!slice_starts_with(target, "/") || memchr(target.data, '#', target.size)) {
        return "the target is no path";
    }
    head->request.path = take_until(&target, '?');
    return decode(&head->request.path, false) ? read_query(target, head)
                                              : "the path has a bad percent-encoding";
}

static WebMethod method_of(Slice method) {
    if (slice_is(method, "GET")) {
        return WEB_GET;
    }
    if (slice_is(method, "HEAD")) {
        return WEB_HEAD;
    }
    return slice_is(method, "POST") ? WEB_POST : WEB_OTHER_METHOD;
}

static const char *read_request_line(Slice line, Slice *authority, Head *head) {
    Slice method = take_until(&line, ' ');
    Slice target = take_until(&line, ' ');
    head->request.method = method_of(method);
    head->is_http_1_0 = slice_is(line, "HTTP/1.0");
    if (!is_token(method) || has_control(target) ||
        !(head->is_http_1_0 || slice_is(line, "HTTP/1.1"))) {
        return "the request line is malformed";
    }
    return read_target(target, authority, head);
}

static Slice without_blanks(Slice text) {
    while (slice_strip(&text, " ") || slice_strip(&text, "\t")) {
    }
    while (text.size && (text.data[text.size - 1] == ' ' || text.data[text.size - 1] == '\t')) {
        text.size--;
    }
    return text;
}

static bool list_has(Slice list, const char *word) {
    while (list.size) {
        if (is_word(without_blanks(take_until(&list, ',')), word)) {
            return true;
        }
    }
    return false;
}

static const char *read_header(Slice line, Framing *framing, Head *head) {
    WebRequest *request = &head->request;
    const struct {
        const char *name;
        Slice *value;
        const char *twice;
    } singles[] = {
#define SINGLE(name, value) {name, value, "the header " name " is given twice"}
        SINGLE("Authorization", &request->authorization),
        SINGLE("Content-Length", &framing->content_length),
        SINGLE("Content-Type", &request->content_type),
        SINGLE("Expect", &framing->expect),
        SINGLE("Host", &request->host),
        SINGLE("Idempotency-Key", &request->idempotency_key),
        SINGLE("Last-Event-ID", &request->last_event_id),
        SINGLE("Origin", &request->origin),
        SINGLE("Transfer-Encoding", &framing->transfer_encoding),
#undef SINGLE
    };
    Slice value = line;
    Slice name = take_until(&value, ':');
    if (name.size == line.size || !is_token(name) || has_control(value)) {
        return "a header is malformed";
    }
    head->is_last |= is_word(name, "Connection") && list_has(value, "close");
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        if (is_word(name, singles[i].name)) {
            if (singles[i].value->data) {
                return singles[i].twice;
            }
            *singles[i].value = without_blanks(value);
        }
    }
    return NULL;
}

// Where a proxy could disagree about a body's end, the request is refused.
static const char *read_framing(const Framing *framing, Head *head) {
    head->expects_continue = !head->is_http_1_0 && is_word(framing->expect, "100-continue");
    if (framing->transfer_encoding.data) {
        head->is_chunked = is_word(framing->transfer_encoding, "chunked");
        return head->is_chunked && !framing->content_length.data && !head->is_http_1_0
                   ? NULL
                   : "Transfer-Encoding must be chunked, in HTTP/1.1 and without Content-Length";
    }
    Slice text = framing->content_length;
    int64_t length = 0;
    if (text.data && !(text.size && isdigit(text.data[0]) && text_to_int(text, &length))) {
        return "Content-Length is no number";
    }
    head->content_length = (uint64_t)length;
    return NULL;
}

// NOLINTNEXTLINE(readability-non-const-parameter): `decode` changes them, through slices
const char *head_parse(uint8_t *bytes, size_t size, Head *head) {
    *head = (Head){.request.parameters = head->parameters};
    Slice text = {bytes, size};
    Slice authority = {0};
    Framing framing = {0};
    slice_strip(&text, "\r\n"); // some clients send one after a body
    const char *fault = read_request_line(take_line(&text, head), &authority, head);
    for (Slice line; fault == NULL && (line = take_line(&text, head)).size;) {
        fault = read_header(line, &framing, head);
    }
    head->is_last |= head->is_http_1_0;
    head->request.host = authority.data ? authority : head->request.host;
    head->request.has_idempotency_key = head->request.idempotency_key.data != NULL;
    return fault ? fault : read_framing(&framing, head);
}
