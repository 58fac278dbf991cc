#include "raw_stream.h"

#include "loopback/loopback.h"
#include "test_server.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MASKED = 0x80, TWO_BYTE_LENGTH = 126, EIGHT_BYTE_LENGTH = 127 };

RawStream raw_stream_open(uint16_t port) {
    // What the kernel takes for a client that does not read counts as read, so it gets little room.
    enum { RECEIVE_BUFFER_BYTES = 32 * 1024 };
    struct sockaddr_in server = loopback_address(port);
    RawStream stream = {.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    REQUIRE(stream.socket >= 0);
    setsockopt(stream.socket, SOL_SOCKET, SO_RCVBUF, &(int){RECEIVE_BUFFER_BYTES}, sizeof(int));
    setsockopt(stream.socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    REQUIRE(connect(stream.socket, (struct sockaddr *)&server, sizeof server) == 0);
    return stream;
}

void raw_stream_free(RawStream *stream) {
    close(stream->socket);
    buffer_free(&stream->unsent);
    buffer_free(&stream->unread);
    buffer_free(&stream->payload);
}

static void put_big_endian(Buffer *out, uint64_t value, size_t width) {
    while (width-- > 0) {
        buffer_put(out, value >> (8 * width) & 0xFF, 1);
    }
}

void raw_stream_put_frame_start(RawStream *stream, unsigned first_byte, uint64_t length,
                                Slice payload) {
    static const uint8_t MASK[] = {0x37, 0xFA, 0x21, 0x3D};
    Buffer *out = &stream->unsent;
    buffer_put(out, first_byte, 1);
    if (length < TWO_BYTE_LENGTH) {
        buffer_put(out, MASKED | length, 1);
    } else {
        buffer_put(out, MASKED | (length <= UINT16_MAX ? TWO_BYTE_LENGTH : EIGHT_BYTE_LENGTH), 1);
        put_big_endian(out, length, length <= UINT16_MAX ? 2 : 8);
    }
    buffer_append(out, SLICE_OF_ARRAY(MASK));
    uint8_t *masked = buffer_extend(out, payload.size);
    for (size_t i = 0; i < payload.size; i++) {
        masked[i] = payload.data[i] ^ MASK[i % sizeof MASK];
    }
}

void raw_stream_put_frame(RawStream *stream, unsigned first_byte, Slice payload) {
    raw_stream_put_frame_start(stream, first_byte, payload.size, payload);
}

static void remove_front(Buffer *buffer, size_t size) {
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size);
}

void raw_stream_flush(RawStream *stream) {
    Buffer *unsent = &stream->unsent;
    ssize_t sent =
        unsent->size ? send(stream->socket, unsent->data, unsent->size, MSG_DONTWAIT | MSG_NOSIGNAL)
                     : 0;
    if (sent > 0) {
        remove_front(unsent, (size_t)sent);
    }
}

bool raw_stream_exchange(RawStream *stream) {
    raw_stream_flush(stream);
    poll(&(struct pollfd){stream->socket, POLLIN}, 1, 1);
    uint8_t bytes[64 * 1024];
    ssize_t size = recv(stream->socket, bytes, sizeof bytes, MSG_DONTWAIT);
    if (size > 0) {
        buffer_append(&stream->unread, (Slice){bytes, (size_t)size});
    } else if (size == 0 || errno != EAGAIN) {
        stream->has_ended = true;
    }
    return size > 0;
}

static bool await_more(RawStream *stream, int64_t started_ms) {
    while (!raw_stream_exchange(stream) && !stream->has_ended) {
        test_keep_waiting(started_ms, "the server to send or close");
    }
    return !stream->has_ended;
}

unsigned raw_stream_await_status(RawStream *stream) {
    const char *end = NULL;
    for (int64_t started_ms = test_now_ms();
         (end = strstr(buffer_text(&stream->unread), "\r\n\r\n")) == NULL;) {
        if (!await_more(stream, started_ms)) {
            return 0;
        }
    }
    const char *response = buffer_text(&stream->unread);
    REQUIRE(slice_starts_with(slice_of(response), "HTTP/1."));
    unsigned status = (unsigned)strtoul(response + strlen("HTTP/1.1"), NULL, 10);
    remove_front(&stream->unread, (size_t)(end - response) + 4);
    return status;
}

bool raw_stream_take_frame(RawStream *stream, unsigned *first_byte) {
    Reader reader = reader_of(buffer_slice(&stream->unread));
    *first_byte = (unsigned)reader_int(&reader, 1);
    uint64_t length = reader_int(&reader, 1);
    REQUIRE(!(length & MASKED));
    if (length >= TWO_BYTE_LENGTH) {
        size_t width = length == TWO_BYTE_LENGTH ? 2 : 8;
        for (length = 0; width > 0; width--) {
            length = length << 8 | reader_int(&reader, 1);
        }
        // Browsers refuse a length that is longer than it need be.
        REQUIRE(reader.failed || length >= TWO_BYTE_LENGTH);
    }
    Slice payload = reader_bytes(&reader, length);
    if (reader.failed) {
        return false;
    }
    stream->payload.size = 0;
    buffer_append(&stream->payload, payload);
    remove_front(&stream->unread, stream->unread.size - reader.rest.size);
    return true;
}

bool raw_stream_await_frame(RawStream *stream, unsigned opcode) {
    int64_t started_ms = test_now_ms();
    do {
        for (unsigned first_byte = 0; raw_stream_take_frame(stream, &first_byte);) {
            if (first_byte == (RAW_FINAL | opcode)) {
                return true;
            }
        }
    } while (await_more(stream, started_ms));
    return false;
}

void raw_stream_await_end(RawStream *stream) {
    for (int64_t started_ms = test_now_ms(); await_more(stream, started_ms);) {
    }
}
