// The WebSocket frames of one link, in both directions, on wslay. It does no I/O. Its frame API is
// used, since its event API would write each frame by itself, and hides how far a message has come.
#ifndef COFFER_FRAMES_H
#define COFFER_FRAMES_H

#include "base/bytes.h"

enum {
    CLOSE_NORMAL = 1000,
    CLOSE_PROTOCOL_ERROR = 1002,
    CLOSE_CODE_BASE = 4000, // to which a reason is added
};

typedef enum { CLIENTS_END, SERVERS_END } LinkEnd;

typedef enum {
    FRAME_NONE,    // the input is used up
    FRAME_PIECE,   // of a message that has yet to end
    FRAME_MESSAGE, // with its last piece
    FRAME_PONG,
    FRAME_CLOSE,   // nothing more is read
    FRAME_REFUSED, // a message is text or too long. It and all later ones are passed over.
    FRAME_INVALID, // by the standard. Nothing more is read.
} FrameKind;

typedef struct {
    FrameKind kind;
    size_t piece_bytes;
    Slice message; // it lasts until the next read
    uint16_t close_code;
} FrameEvent;

typedef struct Frames Frames;

Frames *frames_create(LinkEnd end, size_t incoming_bytes_max);
// Accepts NULL.
void frames_destroy(Frames *frames);

// Takes bytes off the front of `input`. Call it until it says FRAME_NONE. The latest ping is
// answered with the next batch.
FrameEvent frames_read(Frames *frames, Slice *input);

// A long message goes in fragments, so that pings and pongs can pass it.
void frames_add_message(Frames *frames, Slice message);
// It goes ahead of all that waits.
void frames_add_ping(Frames *frames);
void frames_add_close(Frames *frames, uint16_t code, const char *text);
// Forgets what waits, and adds a close frame unless one has been taken.
void frames_close_at_once(Frames *frames, uint16_t code);
bool frames_are_waiting(const Frames *frames);
// Hands over the next whole frames, for one write however many messages they hold. Some must wait.
Buffer frames_take_batch(Frames *frames, size_t *message_bytes);

#endif
