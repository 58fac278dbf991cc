// Hashes, by which what the server sent is compared with what a client makes of it.
#include "judge.h"
#include "picture.h"

uint64_t fingerprint_number(uint64_t before, int64_t number) {
    uint64_t hash = (before ^ (uint64_t)number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

uint64_t fingerprint_text(uint64_t before, Slice text) {
    uint64_t digits = 0;
    for (size_t i = 0; i < text.size; i++) {
        digits = digits * 257 + text.data[i];
    }
    return fingerprint_number(before, (int64_t)digits);
}

uint64_t fingerprint_entry(uint64_t before, const CofferEntry *entry) {
    uint64_t hash = fingerprint_text(before + 1, slice_of(entry->name));
    hash =
        fingerprint_number(hash, 4 * entry->seconds + 2 * entry->is_public + entry->with_session);
    return fingerprint_number(fingerprint_number(hash, entry->value), entry->leftover);
}

uint64_t fingerprint_news(uint64_t before, const WireNews *news) {
    uint64_t hash = fingerprint_text(fingerprint_text(before + 1, news->player), news->chest);
    return fingerprint_number(hash, news->kind << 8 | news->reason);
}
