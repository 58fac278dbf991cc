#include "loot/draws.h"

enum { WORD_BYTES = 4 };

static uint32_t draw_word(Draws *draws) {
    if (draws->left == 0) {
        uint8_t number[8];
        bytes_set(number, draws->blocks++, sizeof number);
        draws->block = mac_sign(draws->seed, draws->name, SLICE_OF_ARRAY(number));
        draws->left = sizeof draws->block.bytes;
    }
    draws->left -= WORD_BYTES;
    Reader word = reader_of((Slice){draws->block.bytes + draws->left, WORD_BYTES});
    return (uint32_t)reader_int(&word, WORD_BYTES);
}

int64_t draw_from(Draws *draws, Range range) {
    const int64_t words = (int64_t)UINT32_MAX + 1;
    int64_t size = range.most - range.least + 1;
    REQUIRE(size >= 1 && size < words);
    if (size == 1) {
        return range.least;
    }
    // The words from here on would favour the low numbers.
    int64_t uneven = words - words % size;
    int64_t word = draw_word(draws);
    while (word >= uneven) {
        word = draw_word(draws);
    }
    return range.least + word % size;
}
