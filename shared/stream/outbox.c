#include "stream/outbox.h"

#include "base/alloc.h"

enum { WRITES_IN_A_TURN = 16, WRITE_BYTES_MAX = 64 * 1024 };

typedef struct OutboxPiece {
    Buffer bytes;
    size_t payload; // that is not yet counted
    STAILQ_ENTRY(OutboxPiece) next;
} Piece;

void outbox_init(Outbox *outbox, size_t *all_held) {
    *outbox = (Outbox){0};
    outbox->all_held = all_held;
    STAILQ_INIT(&outbox->pieces);
}

void outbox_add(Outbox *outbox, Buffer bytes, size_t payload) {
    REQUIRE(bytes.size > 0 && payload <= bytes.size);
    Piece *piece = NEW(Piece);
    *piece = (Piece){bytes, payload};
    STAILQ_INSERT_TAIL(&outbox->pieces, piece, next);
    outbox->held += bytes.size;
    if (outbox->all_held) {
        *outbox->all_held += bytes.size;
    }
}

static void remove_first(Outbox *outbox) {
    Piece *first = STAILQ_FIRST(&outbox->pieces);
    STAILQ_REMOVE_HEAD(&outbox->pieces, next);
    outbox->held -= first->bytes.size;
    if (outbox->all_held) {
        *outbox->all_held -= first->bytes.size;
    }
    outbox->written = 0;
    buffer_free(&first->bytes);
    free(first);
}

ssize_t outbox_write(Outbox *outbox, Channel channel) {
    ssize_t total = 0;
    for (int i = 0; i < WRITES_IN_A_TURN && !STAILQ_EMPTY(&outbox->pieces); i++) {
        Piece *first = STAILQ_FIRST(&outbox->pieces);
        Slice rest = slice_from(buffer_slice(&first->bytes), outbox->written);
        ssize_t size =
            channel_write(channel, (Slice){rest.data, MIN_OF(rest.size, WRITE_BYTES_MAX)});
        if (size <= 0) {
            return size == CHANNEL_ENDED ? size : total;
        }
        total += size;
        outbox->written += (size_t)size;
        size_t left = rest.size - (size_t)size;
        if (left < first->payload) {
            outbox->delivered += first->payload - left;
            first->payload = left;
        }
        if (left == 0) {
            remove_first(outbox);
        }
    }
    return total;
}

void outbox_clear(Outbox *outbox) {
    while (!STAILQ_EMPTY(&outbox->pieces)) {
        remove_first(outbox);
    }
}
