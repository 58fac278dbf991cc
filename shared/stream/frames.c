#include "stream/frames.h"

#include "base/alloc.h"

#include <openssl/rand.h>
#include <sys/queue.h>
#include <wslay/wslay.h>

enum {
    BATCH_BYTES_MAX = 64 * 1024,
    FRAME_HEADER_BYTES_MAX = 8, // with a length of two bytes, and a mask
    PAYLOAD_BYTES_MAX = BATCH_BYTES_MAX - FRAME_HEADER_BYTES_MAX,
};

typedef struct Batch {
    Buffer bytes;
    size_t message_bytes; // without the frames' headers
    bool has_close;
    TAILQ_ENTRY(Batch) next;
} Batch;

struct Frames {
    wslay_frame_context_ptr wslay;
    LinkEnd end;
    Slice *source; // these two are for wslay's callbacks
    Buffer *sink;

    size_t incoming_bytes_max;
    uint64_t frame_bytes_left; // 0 between frames
    Buffer message;            // if it has come in pieces
    Buffer control;            // the payload of the latest frame that is no message's
    bool is_in_message;
    bool is_refusing;
    bool has_stopped_reading;

    TAILQ_HEAD(Batches, Batch) batches;
    Buffer pong;
    bool owes_pong;
    bool has_sent_close;
};

static ssize_t give_input(uint8_t *bytes, size_t room, int flags, void *context) {
    (void)flags;
    Slice *source = ((Frames *)context)->source;
    size_t size = MIN_OF(room, source->size);
    if (size) {
        memcpy(bytes, source->data, size);
        *source = slice_from(*source, size);
    }
    return (ssize_t)size;
}

static ssize_t take_output(const uint8_t *bytes, size_t size, int flags, void *context) {
    (void)flags;
    buffer_append(((Frames *)context)->sink, (Slice){bytes, size});
    return (ssize_t)size;
}

static int make_mask(uint8_t *mask, size_t size, void *context) {
    (void)context;
    REQUIRE(RAND_bytes(mask, (int)size) == 1);
    return 0;
}

Frames *frames_create(LinkEnd end, size_t incoming_bytes_max) {
    static const struct wslay_frame_callbacks CALLBACKS = {take_output, give_input, make_mask};
    Frames *frames = NEW(Frames);
    *frames = (Frames){.end = end, .incoming_bytes_max = incoming_bytes_max};
    TAILQ_INIT(&frames->batches);
    REQUIRE(wslay_frame_context_init(&frames->wslay, &CALLBACKS, frames) == 0);
    return frames;
}

static void forget_batches(Frames *frames) {
    for (Batch *batch = TAILQ_FIRST(&frames->batches), *following; batch; batch = following) {
        following = TAILQ_NEXT(batch, next);
        buffer_free(&batch->bytes);
        free(batch);
    }
    TAILQ_INIT(&frames->batches);
}

void frames_destroy(Frames *frames) {
    if (frames) {
        forget_batches(frames);
        buffer_free(&frames->message);
        buffer_free(&frames->control);
        buffer_free(&frames->pong);
        wslay_frame_context_free(frames->wslay);
        free(frames);
    }
}

static bool may_start(const Frames *frames, const struct wslay_frame_iocb *frame) {
    if (frame->rsv || frame->mask != (frames->end == SERVERS_END)) {
        return false;
    }
    switch (frame->opcode) {
    case WSLAY_CONTINUATION_FRAME:
        return frames->is_in_message;
    case WSLAY_TEXT_FRAME:
    case WSLAY_BINARY_FRAME:
        return !frames->is_in_message;
    default:
        return frame->opcode >= WSLAY_CONNECTION_CLOSE && frame->opcode <= WSLAY_PONG;
    }
}

// RFC 6455, section 7.4, with the codes that have been registered since.
static FrameEvent read_close(Slice payload) {
    if (payload.size == 0) {
        return (FrameEvent){FRAME_CLOSE, .close_code = CLOSE_NORMAL};
    }
    int code = payload.size >= 2 ? payload.data[0] << 8 | payload.data[1] : 0;
    bool is_valid = (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) ||
                    (code >= 3000 && code <= 4999);
    return (FrameEvent){is_valid ? FRAME_CLOSE : FRAME_INVALID, .close_code = (uint16_t)code};
}

static FrameEvent read_control(Frames *frames, uint8_t opcode, Slice piece) {
    FrameEvent event = {FRAME_NONE};
    buffer_append(&frames->control, piece);
    if (frames->frame_bytes_left) {
        return event;
    }
    if (opcode == WSLAY_PING) {
        frames->pong.size = 0;
        buffer_append(&frames->pong, buffer_slice(&frames->control));
        frames->owes_pong = !frames->has_sent_close;
    } else if (opcode == WSLAY_PONG) {
        event.kind = FRAME_PONG;
    } else {
        event = read_close(buffer_slice(&frames->control));
    }
    frames->control.size = 0;
    return event;
}

static FrameEvent read_data(Frames *frames, const struct wslay_frame_iocb *frame, Slice piece) {
    frames->is_in_message = !frame->fin || frames->frame_bytes_left;
    if (frames->is_refusing) {
        return (FrameEvent){FRAME_NONE};
    }
    uint64_t declared = frames->message.size + piece.size + frames->frame_bytes_left;
    if (frame->opcode == WSLAY_TEXT_FRAME || declared > frames->incoming_bytes_max) {
        frames->is_refusing = true;
        return (FrameEvent){FRAME_REFUSED};
    }
    if (!frames->is_in_message && frames->message.size == 0) {
        return (FrameEvent){FRAME_MESSAGE, piece.size, piece};
    }
    buffer_append(&frames->message, piece);
    return (FrameEvent){frames->is_in_message ? FRAME_PIECE : FRAME_MESSAGE, piece.size,
                        buffer_slice(&frames->message)};
}

FrameEvent frames_read(Frames *frames, Slice *input) {
    if (!frames->is_in_message) {
        buffer_free(&frames->message);
    }
    frames->source = input;
    FrameEvent event = {FRAME_NONE};
    while (event.kind == FRAME_NONE && !frames->has_stopped_reading) {
        struct wslay_frame_iocb frame;
        ssize_t size = wslay_frame_recv(frames->wslay, &frame);
        if (size == WSLAY_ERR_WANT_READ) {
            REQUIRE(input->size == 0);
            break;
        }
        bool is_start = frames->frame_bytes_left == 0;
        if (size < 0 || (is_start && !may_start(frames, &frame))) {
            event.kind = FRAME_INVALID;
        } else {
            Slice piece = {frame.data, frame.data_length};
            frames->frame_bytes_left =
                (is_start ? frame.payload_length : frames->frame_bytes_left) - piece.size;
            event = wslay_is_ctrl_frame(frame.opcode) ? read_control(frames, frame.opcode, piece)
                                                      : read_data(frames, &frame, piece);
        }
        frames->has_stopped_reading = event.kind == FRAME_CLOSE || event.kind == FRAME_INVALID;
    }
    return event;
}

static void put_frame(Frames *frames, Buffer *out, uint8_t opcode, bool is_final, Slice payload) {
    struct wslay_frame_iocb frame = {.fin = is_final,
                                     .opcode = opcode,
                                     .payload_length = payload.size,
                                     .mask = frames->end == CLIENTS_END,
                                     .data = payload.data,
                                     .data_length = payload.size};
    frames->sink = out;
    REQUIRE(wslay_frame_send(frames->wslay, &frame) == (ssize_t)payload.size);
}

static Batch *batch_with_room(Frames *frames, size_t payload_size) {
    Batch *last = TAILQ_LAST(&frames->batches, Batches);
    if (last == NULL || last->bytes.size + payload_size > PAYLOAD_BYTES_MAX) {
        last = NEW(Batch);
        TAILQ_INSERT_TAIL(&frames->batches, last, next);
    }
    return last;
}

void frames_add_message(Frames *frames, Slice message) {
    Reader reader = reader_of(message);
    uint8_t opcode = WSLAY_BINARY_FRAME;
    do {
        Slice payload = reader_bytes(&reader, MIN_OF(reader.rest.size, PAYLOAD_BYTES_MAX));
        Batch *batch = batch_with_room(frames, payload.size);
        put_frame(frames, &batch->bytes, opcode, reader.rest.size == 0, payload);
        batch->message_bytes += payload.size;
        opcode = WSLAY_CONTINUATION_FRAME;
    } while (reader.rest.size);
}

void frames_add_ping(Frames *frames) {
    Batch *batch = NEW(Batch);
    put_frame(frames, &batch->bytes, WSLAY_PING, true, (Slice){0});
    TAILQ_INSERT_HEAD(&frames->batches, batch, next);
}

void frames_add_close(Frames *frames, uint16_t code, const char *text) {
    Buffer payload = {0};
    buffer_put(&payload, code >> 8, 1);
    buffer_put(&payload, code & 0xff, 1);
    buffer_append(&payload, slice_of(text));
    Batch *batch = batch_with_room(frames, payload.size);
    put_frame(frames, &batch->bytes, WSLAY_CONNECTION_CLOSE, true, buffer_slice(&payload));
    batch->has_close = true;
    buffer_free(&payload);
}

void frames_close_at_once(Frames *frames, uint16_t code) {
    forget_batches(frames);
    if (!frames->has_sent_close) {
        frames_add_close(frames, code, "");
    }
}

bool frames_are_waiting(const Frames *frames) {
    return frames->owes_pong || !TAILQ_EMPTY(&frames->batches);
}

Buffer frames_take_batch(Frames *frames, size_t *message_bytes) {
    REQUIRE(frames_are_waiting(frames));
    Buffer bytes = {0};
    *message_bytes = 0;
    if (frames->owes_pong) {
        frames->owes_pong = false;
        put_frame(frames, &bytes, WSLAY_PONG, true, buffer_slice(&frames->pong));
        return bytes;
    }
    Batch *first = TAILQ_FIRST(&frames->batches);
    TAILQ_REMOVE(&frames->batches, first, next);
    bytes = first->bytes;
    *message_bytes = first->message_bytes;
    frames->has_sent_close |= first->has_close;
    free(first);
    return bytes;
}
