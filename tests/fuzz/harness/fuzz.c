#include "fuzz.h"

#include "base/text.h"

#include <string.h>

#define SEEDS_VARIABLE "COFFER_FUZZ_SEEDS"

// libFuzzer's entry points.
int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    if (getenv(SEEDS_VARIABLE)) {
        fuzz_write_seeds();
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_one((Slice){data, size});
    return 0;
}

void seed_save(Buffer *seed) {
    static unsigned count;
    Buffer path = {0};
    buffer_printf(&path, "%s/seed-%u", getenv(SEEDS_VARIABLE), ++count);
    FILE *file = fopen(buffer_text(&path), "wb");
    REQUIRE(file && fwrite(seed->data, 1, seed->size, file) == seed->size && fclose(file) == 0);
    buffer_free(&path);
    buffer_free(seed);
}

void seed_save_text(const char *text) {
    Buffer seed = {0};
    buffer_append(&seed, slice_of(text));
    seed_save(&seed);
}

bool step_next(Reader *input, Step *step) {
    static uint8_t *copy;
    free(copy);
    copy = NULL;
    step->action = (unsigned)reader_int(input, 1);
    size_t size = reader_int(input, 2);
    Slice bytes = reader_bytes(input, MIN_OF(size, input->rest.size));
    if (input->failed) {
        return false;
    }
    if (bytes.size) {
        copy = alloc_zeroed(bytes.size, 1);
        memcpy(copy, bytes.data, bytes.size);
    }
    step->bytes = (Slice){copy, bytes.size};
    return true;
}

void step_put(Buffer *seed, unsigned action, Buffer *bytes) {
    buffer_put(seed, action, 1);
    buffer_put_sized(seed, bytes ? buffer_slice(bytes) : (Slice){0}, 2);
    if (bytes) {
        buffer_free(bytes);
    }
}

void step_put_number(Buffer *seed, unsigned action, uint16_t number) {
    Buffer bytes = {0};
    buffer_put(&bytes, number, 2);
    step_put(seed, action, &bytes);
}

uint16_t step_number(Step step) {
    Reader reader = reader_of(step.bytes);
    return (uint16_t)reader_int(&reader, 2);
}

void require_printable_lines(Slice lines) {
    while (lines.size) {
        const uint8_t *end = memchr(lines.data, '\n', lines.size);
        REQUIRE(end != NULL);
        Slice line = {lines.data, (size_t)(end - lines.data)};
        REQUIRE(text_is_printable(line));
        lines = slice_from(lines, line.size + 1);
    }
}
