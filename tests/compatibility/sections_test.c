// Each section of a release is still read and written as it was.
#include "cmocka_all.h"
#include "os/file.h"
#include "proto/codec.h"
#include "proto/shapes.h"

#include <openssl/crypto.h>
#include <string.h>

static void check_example(const char *meaning, const char *hex, bool seen[SECTION_TYPES]) {
    Buffer bytes = {0};
    Buffer dump = {0};
    Buffer written = {0};
    size_t size = strlen(hex) / 2;
    assert_true(OPENSSL_hexstr2buf_ex(buffer_extend(&bytes, size), size, NULL, hex, '\0'));
    wire_dump(&dump, buffer_slice(&bytes));
    assert_string_equal(buffer_text(&dump), meaning);

    Reader reader = reader_of(buffer_slice(&bytes));
    Section section;
    assert_int_equal(wire_get(&reader, &section), REASON_OK);
    wire_put(&written, &section);
    assert_true(slice_equal(buffer_slice(&written), buffer_slice(&bytes)));
    seen[section.type] = true;
    buffer_free(&bytes);
    buffer_free(&dump);
    buffer_free(&written);
}

// Gives numbers and texts a value that is in range. Lists stay empty.
static void fill_fields(uint8_t *record, const Field *field) {
    static const char TEXT[] = "an_example_that_is_as_long_as_the_longest_of_fixed_fields";
    for (; field->name; field++) {
        int64_t number = MIN_OF(MAX_OF(field->least, 5), field->most);
        Slice text = {(const uint8_t *)TEXT, MIN_OF((size_t)number, sizeof TEXT - 1)};
        if (field_encoding(field->kind) == ENCODED_AS_NUMBER) {
            memcpy(record + field->offset, &number, sizeof number);
        } else if (field_encoding(field->kind) == ENCODED_AS_BYTES) {
            memcpy(record + field->offset, &text, sizeof text);
        } else if (field_encoding(field->kind) == ENCODED_AS_RECORD) {
            fill_fields(record + field->offset, field_parts(field->kind));
        }
    }
}

static void suggest_example(int type) {
    Section section;
    memset(&section, 0, sizeof section);
    section.type = type;
    fill_fields((uint8_t *)&section.answer, section_fields(type)); // all types start there
    Buffer bytes = {0};
    Buffer dump = {0};
    wire_put(&bytes, &section);
    wire_dump(&dump, buffer_slice(&bytes));
    printf("\nmeans %s\nbytes ", buffer_text(&dump));
    for (size_t i = 0; i < bytes.size; i++) {
        printf("%02x", bytes.data[i]);
    }
    printf("\n\n");
    buffer_free(&bytes);
    buffer_free(&dump);
}

static void every_section_and_reason_is_as_its_example(void **state) {
    (void)state;
    Buffer file = {0};
    assert_true(file_read(SOURCE_DIR "/proto/section_vectors.txt", SIZE_MAX, &file, &(Problem){0}));
    bool seen[SECTION_TYPES] = {0};
    const char *meaning = "";
    char *rest = NULL;
    for (char *line = strtok_r(buffer_text(&file), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        Slice value = slice_of(line);
        if (slice_strip(&value, "means ")) {
            meaning = (const char *)value.data;
        } else if (slice_strip(&value, "bytes ")) {
            check_example(meaning, (const char *)value.data, seen);
        } else if (slice_strip(&value, "reason ")) {
            char *name = NULL;
            long number = strtol((const char *)value.data, &name, 10);
            assert_string_equal(reason_name((int)number), name + 1);
        }
    }
    int missing = 0;
    for (int type = 0; type < SECTION_TYPES; type++) {
        if (section_name(type) && !seen[type]) {
            suggest_example(type);
            missing++;
        }
    }
    if (missing) {
        fail_msg("add the examples above to the end of proto/section_vectors.txt");
    }
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_section_and_reason_is_as_its_example)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
