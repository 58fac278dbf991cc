// One TCP connection to a port on loopback, with HTTP and WebSocket's frames written out by hand.
#ifndef COFFER_RAW_STREAM_H
#define COFFER_RAW_STREAM_H

#include "base/bytes.h"

// The first byte of a frame is an opcode, with RAW_FINAL in a message's last one.
enum {
    RAW_CONTINUATION = 0x0,
    RAW_TEXT = 0x1,
    RAW_BINARY = 0x2,
    RAW_CLOSE = 0x8,
    RAW_PING = 0x9,
    RAW_PONG = 0xA,
    RAW_FINAL = 0x80,
};

// All of an upgrade but the empty line at its end.
#define RAW_UPGRADE_HEADERS                                                                        \
    "GET /v1/socket HTTP/1.1\r\nHost: coffer\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"     \
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"

typedef struct {
    Buffer unsent;
    Buffer unread;
    Buffer payload; // of the latest frame
    int socket;
    bool has_ended; // the server has closed or reset it
} RawStream;

RawStream raw_stream_open(uint16_t port);
void raw_stream_free(RawStream *stream);

// These only add to `unsent`. A frame may declare another length than it has.
void raw_stream_put_frame(RawStream *stream, unsigned first_byte, Slice payload);
void raw_stream_put_frame_start(RawStream *stream, unsigned first_byte, uint64_t length,
                                Slice payload);

// Sends as much as the socket takes, and reads nothing.
void raw_stream_flush(RawStream *stream);
// Flushes, and reads what comes within a moment. False if nothing did.
bool raw_stream_exchange(RawStream *stream);

// Waits for a response's headers, and takes them. Its status, or 0 if the stream ends first.
unsigned raw_stream_await_status(RawStream *stream);
// Takes a frame from `unread`, if a whole one is there.
bool raw_stream_take_frame(RawStream *stream, unsigned *first_byte);
// Passes over other frames. False if the stream ends first.
bool raw_stream_await_frame(RawStream *stream, unsigned opcode);
void raw_stream_await_end(RawStream *stream);

#endif
