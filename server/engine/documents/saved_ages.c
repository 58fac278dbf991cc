#include "documents/saved_ages.h"

void saved_ages_put(Buffer *out, Stack stack) {
    Packer ages = {0};
    ages_pack(&ages, stack);
    buffer_append(out, buffer_slice(&ages.bytes));
    buffer_free(&ages.bytes);
}

bool saved_ages_read(Slice bytes, Stack *stack) {
    Packed ages = {.bytes = bytes};
    for (Reader reader = reader_of(bytes); reader.rest.size; ages.count++) {
        uint64_t position = reader_int(&reader, 2);
        Age age = {.slowing = (int64_t)reader_int(&reader, 2)};
        age.time_ms = (int64_t)reader_int(&reader, 8);
        if (reader.failed || position > SLOT_INDEX_MAX || !age_is_valid(age)) {
            return false;
        }
    }
    return ages.count == 0 || ages_unpack(ages, stack);
}
