// The codec against its own table, the seal, and the specification against both.
#include "cmocka_all.h"
#include "os/file.h"
#include "proto/codec.h"
#include "proto/seal.h"

#include <openssl/hmac.h>
#include <string.h>

static const uint8_t LETTERS[NAME_BYTES_MAX + 2] =
    "abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyzabcdefghijklm";
static const uint8_t ONE_PLACE[11];
static const uint8_t ONE_RECORD[16] = {1};

static void fill_least(const Field *fields, void *record) {
    for (const Field *field = fields; field->name; field++) {
        void *value = (char *)record + field->offset;
        Encoding encoding = field_encoding(field->kind);
        if (encoding == ENCODED_AS_NUMBER) {
            *(int64_t *)value = field->least;
        } else if (encoding == ENCODED_AS_BYTES) {
            *(Slice *)value = (Slice){LETTERS, (size_t)field->least};
        } else if (encoding == ENCODED_AS_RECORD) {
            fill_least(field_parts(field->kind), value);
        } else {
            Slice entry = field->kind == FIELD_RECORDS ? SLICE_OF_ARRAY(ONE_RECORD)
                                                       : SLICE_OF_ARRAY(ONE_PLACE);
            *(Packed *)value = field->least ? (Packed){1, entry} : (Packed){0};
        }
    }
}

static Section least_of(int type) {
    Section section = {.type = type};
    fill_least(section_fields(type), &section.challenge);
    return section;
}

// Encodes, decodes and encodes again. Returns the first refusal.
static Reason round_trip(const Section *section) {
    Buffer first = {0};
    Buffer second = {0};
    Reason reason = wire_try_put(&first, section);
    if (reason == REASON_OK) {
        Reader reader = reader_of(buffer_slice(&first));
        Section decoded;
        assert_int_equal(wire_get(&reader, &decoded), REASON_OK);
        wire_put(&second, &decoded);
    }
    assert_true(slice_equal(buffer_slice(&first), buffer_slice(&second)));
    buffer_free(&first);
    buffer_free(&second);
    return reason;
}

static Reason with_number(int type, const Field *field, int64_t number) {
    Section section = least_of(type);
    memcpy((char *)&section.challenge + field->offset, &number, sizeof number);
    return round_trip(&section);
}

static Reason with_name(int type, const Field *field, Slice name) {
    Section section = least_of(type);
    memcpy((char *)&section.challenge + field->offset, &name, sizeof name);
    return round_trip(&section);
}

static void every_field_holds_its_range_and_no_more(void **state) {
    (void)state;
    for (int type = 0; type < SECTION_TYPES; type++) {
        for (const Field *field = section_fields(type); field && field->name; field++) {
            if (field->kind <= FIELD_U64) {
                assert_int_equal(with_number(type, field, field->least), REASON_OK);
                assert_int_equal(with_number(type, field, field->most), REASON_OK);
                assert_int_equal(with_number(type, field, field->least - 1), REASON_OUT_OF_RANGE);
                assert_true(field->most == INT64_MAX ||
                            with_number(type, field, field->most + 1) == REASON_OUT_OF_RANGE);
            } else if (field->kind == FIELD_NAME) {
                assert_int_equal(with_name(type, field, (Slice){LETTERS, (size_t)field->most}),
                                 REASON_OK);
                assert_int_equal(with_name(type, field, slice_of("木 ö")), REASON_OK);
                assert_int_equal(with_name(type, field, (Slice){LETTERS, (size_t)field->most + 1}),
                                 REASON_BAD_NAME);
                assert_int_equal(with_name(type, field, slice_of("\xc0\xaf")), REASON_BAD_NAME);
                assert_int_equal(with_name(type, field, slice_of("\033[2J")), REASON_BAD_NAME);
                assert_int_equal(with_name(type, field, (Slice){(const uint8_t *)"a\0b", 3}),
                                 REASON_BAD_NAME);
            }
        }
    }
}

static Reason decode_with_body_of(Buffer *encoded, size_t size) {
    enum { HEADER_BYTES = 6 };
    buffer_put_at(encoded, 2, size, 4);
    Section section;
    return wire_get(&(Reader){.rest = {encoded->data, HEADER_BYTES + size}}, &section);
}

static void a_section_may_grow_but_not_shrink(void **state) {
    (void)state;
    for (int type = 0; type < SECTION_TYPES; type++) {
        if (section_fields(type)) {
            Buffer encoded = {0};
            Section section = least_of(type);
            wire_put(&encoded, &section);
            size_t size = encoded.size - 6;
            static const uint8_t EMPTY_LATER_FIELDS[64];
            buffer_append(&encoded, SLICE_OF_ARRAY(EMPTY_LATER_FIELDS));
            buffer_put(&encoded, UINT32_MAX, 4);
            assert_int_equal(decode_with_body_of(&encoded, encoded.size - 6), REASON_OK);
            while (size--) {
                assert_int_equal(decode_with_body_of(&encoded, size), REASON_MALFORMED);
            }
            buffer_free(&encoded);
        }
    }
}

static void a_reason_takes_one_byte_until_it_needs_three(void **state) {
    (void)state;
    const int64_t reasons[] = {0, 254, 255, 256, UINT16_MAX};
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        Buffer message = {0};
        WIRE_PUT(&message, GOODBYE, goodbye, reasons[i], true);
        assert_int_equal(message.size, reasons[i] < 255 ? 8 : 10);
        Reader reader = reader_of(buffer_slice(&message));
        Section section;
        assert_int_equal(wire_get(&reader, &section), REASON_OK);
        assert_int_equal(section.goodbye.reason, reasons[i]);
        assert_true(section.goodbye.final);
        buffer_free(&message);
    }
}

static void each_page_of_types_has_its_queries(void **state) {
    (void)state;
    assert_true(request_is_query(SECTION_SYNC + 256) && request_is_query(UINT16_MAX));
    assert_false(request_is_query(256) || request_is_query(SECTION_ADD + 256));
}

static bool opens(Seal *seal, const Buffer *message) {
    Buffer sections = {0};
    bool is_open = seal_open(seal, buffer_slice(message), &sections);
    assert_string_equal(buffer_text(&sections), is_open ? "click" : "");
    buffer_free(&sections);
    return is_open;
}

static void a_seal_opens_each_message_once_unaltered_and_in_order(void **state) {
    (void)state;
    Seal client = {0};
    Seal server = {0};
    Digest key = digest_sha256(slice_of("key"));
    seal_start(&client, END_CLIENT, &key);
    seal_start(&server, END_SERVER, &key);
    Buffer messages[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        buffer_printf(&messages[i], "click");
        seal_close(&client, &messages[i], 0);
    }
    for (size_t bit = 0; bit < messages[0].size * 8; bit++) {
        messages[0].data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(opens(&server, &messages[0]));
        messages[0].data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_false(opens(&client, &messages[0]));
    assert_false(opens(&server, &messages[1]));
    assert_true(opens(&server, &messages[0]));
    assert_false(opens(&server, &messages[0]));
    assert_true(opens(&server, &messages[1]));
    buffer_free(&messages[0]);
    buffer_free(&messages[1]);
    seal_stop(&client);
    seal_stop(&server);
}

static void the_mac_is_openssls_for_any_length_of_key_and_text(void **state) {
    (void)state;
    uint8_t bytes[200];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(i * 37);
    }
    for (size_t size = 1; size < sizeof bytes; size++) {
        Digest expected;
        HMAC(EVP_sha256(), bytes, (int)size, bytes + size, sizeof bytes - size, expected.bytes,
             NULL);
        Digest found =
            digest_hmac((Slice){bytes, size}, (Slice){bytes + size, sizeof bytes - size});
        assert_memory_equal(found.bytes, expected.bytes, sizeof found.bytes);
    }
}

static bool mentions(Buffer *specification, int number, const char *name) {
    char *row = alloc_printf("| %d | `%s`", number, name);
    char *prose = alloc_printf("`%s` (type %d", name, number);
    char *plural = alloc_printf("`%s` sections (type %d", name, number);
    const char *text = buffer_text(specification);
    bool is_there = strstr(text, row) || strstr(text, prose) || strstr(text, plural);
    free(row);
    free(prose);
    free(plural);
    return is_there;
}

static void the_specification_names_every_section_and_reason(void **state) {
    (void)state;
    Buffer specification = {0};
    assert_true(file_read(SOURCE_DIR "/proto/README.md", SIZE_MAX, &specification, &(Problem){0}));
    for (int number = 0; number <= UINT16_MAX; number++) {
        if (section_name(number) && !mentions(&specification, number, section_name(number))) {
            fail_msg("the section %s is missing", section_name(number));
        }
        if (strcmp(reason_name(number), "unknown") != 0 &&
            !mentions(&specification, number, reason_name(number))) {
            fail_msg("the reason %s is missing", reason_name(number));
        }
    }
    buffer_free(&specification);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_holds_its_range_and_no_more),
        cmocka_unit_test(a_section_may_grow_but_not_shrink),
        cmocka_unit_test(a_reason_takes_one_byte_until_it_needs_three),
        cmocka_unit_test(each_page_of_types_has_its_queries),
        cmocka_unit_test(a_seal_opens_each_message_once_unaltered_and_in_order),
        cmocka_unit_test(the_mac_is_openssls_for_any_length_of_key_and_text),
        cmocka_unit_test(the_specification_names_every_section_and_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
