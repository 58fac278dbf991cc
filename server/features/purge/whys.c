#include "purge/whys.h"

#include <ctype.h>

static bool is_ascii_word_byte(uint8_t byte) {
    return byte < 0x80 && isalnum(byte);
}

// Many scripts put no spaces between words, so beyond ASCII any character may begin or end one.
static bool is_edge_of_word(Slice text, size_t at) {
    if (at == 0 || at == text.size) {
        return true;
    }
    bool is_within_character = (text.data[at] & 0xc0) == 0x80;
    return !is_within_character &&
           !(is_ascii_word_byte(text.data[at - 1]) && is_ascii_word_byte(text.data[at]));
}

// The size of the longest erased name that starts there, or 0.
static size_t mention_at(const Erasures *erasures, Written written, Slice text, size_t start) {
    if (!is_edge_of_word(text, start)) {
        return 0;
    }
    size_t longest = 0;
    size_t size = 1;
    for (uint64_t sizes = erasures->name_sizes; sizes; sizes >>= 1, size++) {
        if (sizes & 1 && size <= text.size - start && is_edge_of_word(text, start + size) &&
            erasures_find(erasures, (Slice){text.data + start, size}, written)) {
            longest = size;
        }
    }
    return longest;
}

bool why_forget_mentions(const Erasures *erasures, Written written, Slice *why, Buffer *room) {
    size_t copied = 0;
    room->size = 0;
    for (size_t at = 0; at < why->size;) {
        // Or else a player called "erased" would never be gone.
        if (slice_starts_with(slice_from(*why, at), ERASED_NAME)) {
            at += sizeof ERASED_NAME - 1;
            continue;
        }
        size_t size = mention_at(erasures, written, *why, at);
        if (size) {
            buffer_append(room, (Slice){why->data + copied, at - copied});
            buffer_append(room, slice_of(ERASED_NAME));
            copied = at + size;
        }
        at += MAX_OF(size, 1);
    }
    if (copied == 0) {
        return false;
    }
    buffer_append(room, slice_from(*why, copied));
    *why = room->size <= WHY_BYTES_MAX ? buffer_slice(room) : slice_of(ERASED_NAME);
    return true;
}
