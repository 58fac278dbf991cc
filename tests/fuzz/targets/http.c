// A request, and the frames that may follow it. How they are cut into pieces must not change what
// is read.
#include "fuzz.h"
#include "stream/frames.h"
#include "web/request.h"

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

static void read_frames(Frames *frames, Slice input, Buffer *seen) {
    for (FrameEvent event; (event = frames_read(frames, &input)).kind != FRAME_NONE;) {
        if (event.kind == FRAME_MESSAGE) {
            REQUIRE(event.message.size <= BODY_BYTES_MAX);
            buffer_put_sized(seen, event.message, 4);
        } else if (event.kind != FRAME_PIECE) {
            buffer_printf(seen, "%d %d", (int)event.kind, event.close_code);
        }
    }
}

static void read_request(HttpRequest *request, Slice *input) {
    http_request_take(request, input);
    if (request->stage == REQUEST_HAS_HEAD) {
        check_request(&request->head, (Slice){(const uint8_t *)request->text, request->text_size});
        http_request_expect_body(request, BODY_BYTES_MAX);
        http_request_take(request, input);
    }
}

// Returns all that was read.
static Buffer read_in_pieces(Slice input, size_t piece_bytes) {
    Buffer seen = {0};
    HttpRequest *request = NEW(HttpRequest);
    Frames *frames = frames_create(SERVERS_END, BODY_BYTES_MAX);
    for (Reader reader = reader_of(input); reader.rest.size;) {
        Slice piece = reader_bytes(&reader, MIN_OF(piece_bytes, reader.rest.size));
        read_request(request, &piece);
        read_frames(frames, piece, &seen);
    }
    REQUIRE(request->body.size <= BODY_BYTES_MAX);
    if (request->stage == REQUEST_WHOLE && !request->transfer_encoding.data) {
        const char *length = (const char *)request->content_length.data;
        REQUIRE(request->body.size == (length ? strtoull(length, NULL, 10) : 0));
    }
    buffer_printf(&seen, "%d %d %s", (int)request->stage, request->is_last, request->cause.text);
    buffer_append(&seen, buffer_slice(&request->body));
    frames_destroy(frames);
    http_request_destroy(request);
    return seen;
}

void fuzz_one(Slice input) {
    Buffer whole = read_in_pieces(input, SIZE_MAX);
    Buffer bytewise = read_in_pieces(input, 1);
    REQUIRE(slice_equal(buffer_slice(&whole), buffer_slice(&bytewise)));
    buffer_free(&whole);
    buffer_free(&bytewise);
}

void fuzz_write_seeds(void) {
    seed_save_text("GET /v1/players/a%2Fb?prefix=a+b&after=%E5 HTTP/1.1\r\nHost: h\r\nOrigin: o\r\n"
                   "Last-Event-ID: 1\r\nConnection: TE, close\r\n\r\n");
    seed_save_text(
        "POST /v1/add HTTP/1.1\r\nAuthorization: Bearer t\r\nIdempotency-Key: k\r\n"
        "Content-Type: application/json\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n{}");
    seed_save_text("POST /v1/add HTTP/1.1\r\nTransfer-Encoding: "
                   "chunked\r\n\r\n1;a=b\r\n{\r\n1\r\n}\r\n0\r\n\r\n");
    seed_save_text("GET /v1/socket HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n"
                   "\x02\x81maskx\x89\x81masky\x80\x81maskz\x88\x82mask\x6e\x89");
    seed_save_text("HEAD http://h/ HTTP/1.0\n\n");
}
