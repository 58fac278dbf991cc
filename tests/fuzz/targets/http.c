// A request's head and body. How they are cut into pieces must not change what is read.
#include "fuzz.h"
#include "web/body.h"
#include "web/head.h"

enum { BODY_BYTES_MAX = 1024 };

static void require_within(Slice part, Slice whole) {
    REQUIRE(part.size == 0 ||
            (part.data >= whole.data && part.data + part.size <= whole.data + whole.size &&
             memchr(part.data, 0, part.size) == NULL));
}

static void check_request(const WebRequest *request, Slice head) {
    REQUIRE(slice_starts_with(request->path, "/") && request->parameter_count <= PARAMETERS_MAX);
    const Slice parts[] = {request->path,          request->origin,       request->host,
                           request->authorization, request->content_type, request->idempotency_key,
                           request->last_event_id};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        require_within(parts[i], head);
    }
    for (size_t i = 0; i < request->parameter_count; i++) {
        require_within(request->parameters[i].name, head);
        require_within(request->parameters[i].value, head);
    }
}

static void check_body(const Head *head, Slice input) {
    Body whole = head->is_chunked ? body_in_chunks(BODY_BYTES_MAX)
                                  : body_of_length(head->content_length, BODY_BYTES_MAX);
    Body bytewise = whole;
    size_t left = 0;
    for (size_t i = 0; i < input.size; i++) {
        Slice byte = {&input.data[i], 1};
        body_take(&bytewise, &byte);
        left += byte.size;
    }
    body_take(&whole, &input);
    REQUIRE(whole.stage == bytewise.stage && input.size == left &&
            whole.bytes.size <= BODY_BYTES_MAX);
    REQUIRE(slice_equal(buffer_slice(&whole.bytes), buffer_slice(&bytewise.bytes)));
    REQUIRE(head->is_chunked || whole.stage != BODY_WHOLE ||
            whole.bytes.size == head->content_length);
    body_free(&whole);
    body_free(&bytewise);
}

void fuzz_one(Slice input) {
    size_t size = head_size(input, 0);
    size_t bytewise = 0;
    for (size_t i = 0; i < input.size && bytewise == 0; i++) {
        bytewise = head_size((Slice){input.data, i + 1}, i);
    }
    REQUIRE(size == bytewise);
    if (size == 0) {
        return;
    }
    uint8_t *bytes = memcpy(alloc_zeroed(size, 1), input.data, size);
    Head head;
    if (head_parse(bytes, size, &head) == NULL) {
        check_request(&head.request, (Slice){bytes, size});
        check_body(&head, slice_from(input, size));
    }
    free(bytes);
}

void fuzz_write_seeds(void) {
    seed_save_text("GET /v1/players/a%2Fb?prefix=a+b&after=%E5 HTTP/1.1\r\nHost: h\r\nOrigin: o\r\n"
                   "Last-Event-ID: 1\r\nConnection: TE, close\r\n\r\n");
    seed_save_text(
        "POST /v1/add HTTP/1.1\r\nAuthorization: Bearer t\r\nIdempotency-Key: k\r\n"
        "Content-Type: application/json\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n{}");
    seed_save_text("POST /v1/add HTTP/1.1\r\nTransfer-Encoding: "
                   "chunked\r\n\r\n1;a=b\r\n{\r\n1\r\n}\r\n0\r\n\r\n");
    seed_save_text("HEAD http://h/ HTTP/1.0\n\n");
}
