#include "http_client.h"

RawStream http_open(const TestSite *site, const char *text) {
    RawStream stream = raw_stream_open(test_site_port(site));
    http_send(&stream, slice_of(text));
    return stream;
}

void http_send(RawStream *stream, Slice bytes) {
    while (bytes.size) {
        ssize_t sent = send(stream->socket, bytes.data, bytes.size, MSG_NOSIGNAL);
        assert_true(sent > 0);
        bytes = slice_from(bytes, (size_t)sent);
    }
}

static void read_more(RawStream *stream) {
    for (int64_t started_ms = test_now_ms(); !raw_stream_exchange(stream);) {
        assert_false(stream->has_ended);
        test_keep_waiting(started_ms, "more of a response");
    }
}

static void remove_front(Buffer *buffer, size_t size) {
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size);
}

void expect_head(RawStream *stream, unsigned status) {
    const char *end = NULL;
    while ((end = strstr(buffer_text(&stream->unread), "\r\n\r\n")) == NULL) {
        read_more(stream);
    }
    stream->payload.size = 0;
    buffer_append(&stream->payload,
                  (Slice){stream->unread.data, (size_t)(end + 4 - buffer_text(&stream->unread))});
    assert_int_equal(raw_stream_await_status(stream), status);
}

static void await_bytes(RawStream *stream, size_t size) {
    while (stream->unread.size < size) {
        read_more(stream);
    }
}

void expect_bytes(RawStream *stream, Slice bytes) {
    await_bytes(stream, bytes.size);
    if (!slice_equal((Slice){stream->unread.data, bytes.size}, bytes)) {
        fail_msg("expected %.200s, not %.200s", (const char *)bytes.data,
                 buffer_text(&stream->unread));
    }
    remove_front(&stream->unread, bytes.size);
}

void expect_response(RawStream *stream, unsigned status, const char *body) {
    static const char LENGTH[] = "\r\ncontent-length: ";
    expect_head(stream, status);
    const char *length = strstr(buffer_text(&stream->payload), LENGTH);
    REQUIRE(length != NULL);
    size_t size = strtoul(length + strlen(LENGTH), NULL, 10);
    if (body) {
        expect_bytes(stream, slice_of(body));
        assert_int_equal(size, strlen(body));
    } else {
        await_bytes(stream, size);
        remove_front(&stream->unread, size);
    }
}

void expect_end(RawStream *stream) {
    raw_stream_await_end(stream);
    assert_string_equal(buffer_text(&stream->unread), "");
    raw_stream_free(stream);
}

void expect_only(const TestSite *site, const char *request, unsigned status, const char *body) {
    RawStream stream = http_open(site, request);
    expect_response(&stream, status, body);
    assert_non_null(strstr(buffer_text(&stream.payload), "\r\nconnection: close\r\n"));
    expect_end(&stream);
}
