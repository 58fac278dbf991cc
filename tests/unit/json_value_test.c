// JSON that is kept as text: what is refused, where a value ends, and which values are equal.
#include "base/alloc.h"
#include "base/json_value.h"
#include "cmocka_all.h"

static int compare(const char *a, const char *b) {
    Buffer values[2] = {{0}};
    Problem problem;
    if (!json_put_canonical(&values[0], slice_of(a), &problem) ||
        !json_put_canonical(&values[1], slice_of(b), &problem)) {
        fail_msg("%s or %s: %s", a, b, problem.text);
    }
    int order = slice_compare(buffer_slice(&values[0]), buffer_slice(&values[1]));
    buffer_free(&values[0]);
    buffer_free(&values[1]);
    return order;
}

static void spelling_makes_no_difference(void **state) {
    (void)state;
    static const char *const PAIRS[][2] = {
        {"{\"a\":1,\"b\":[true,null]}", " {\r\n\t\"b\" : [ true , null ] , \"a\" : 1 }"},
        {"{\"x\":{\"a\":1,\"b\":2},\"w\":3}", "{\"w\":3,\"x\":{\"b\":2,\"a\":1}}"},
        {"\"é/😀\"", "\"\\u00e9\\/\\ud83d\\ude00\""},
        {"1", "1.000"},
        {"1200", "1.2E+3"},
        {"-0.25", "-25e-2"},
        {"0", "-0.0e7"},
        {"1e999", "10e998"},
    };
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        if (compare(PAIRS[i][0], PAIRS[i][1]) != 0) {
            fail_msg("%s differs from %s", PAIRS[i][0], PAIRS[i][1]);
        }
    }
}

static void no_two_other_values_are_equal(void **state) {
    (void)state;
    static const char *const VALUES[] = {"9007199254740992",
                                         "9007199254740993",
                                         "0.3",
                                         "0.30000000000000001",
                                         "1e999",
                                         "1e998",
                                         "1",
                                         "-1",
                                         "10",
                                         "0.1",
                                         "0",
                                         "\"1\"",
                                         "\"\"",
                                         "\"a\"",
                                         "\"A\"",
                                         "true",
                                         "\"true\"",
                                         "false",
                                         "null",
                                         "[]",
                                         "{}",
                                         "[[]]",
                                         "[1,2]",
                                         "[2,1]",
                                         "[[1],2]",
                                         "[[1,2]]",
                                         "[\"a\",\"b\"]",
                                         "[\"ab\"]",
                                         "{\"a\":\"b\"}",
                                         "{\"a\":1,\"b\":2}",
                                         "{\"a\":2,\"b\":1}",
                                         "{\"a\":null}",
                                         "{\"A\":null}"};
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
        for (size_t j = 0; j < i; j++) {
            if (compare(VALUES[i], VALUES[j]) == 0) {
                fail_msg("%s equals %s", VALUES[i], VALUES[j]);
            }
        }
    }
    assert_true(compare("\"a\"", "\"a \"") < 0 && compare("\"a \"", "\"b\"") < 0);
}

static void only_strict_json_passes(void **state) {
    (void)state;
    static const char *const TEXTS[] = {"",
                                        "01",
                                        "1.",
                                        "-",
                                        "-.5",
                                        "+1",
                                        "1e",
                                        "0x10",
                                        "NaN",
                                        "nul",
                                        "truely",
                                        "1 2",
                                        "[1,]",
                                        "{",
                                        "'a'",
                                        "\"a\tb\"",
                                        "\"\\q\"",
                                        "\"\\u0000\"",
                                        "\"\\ud83d\"",
                                        "\"\xff\"",
                                        "[1\x01]",
                                        "{\"a\":1,\"a\":1}",
                                        "[{\"a\":1,\"\\u0061\":2}]",
                                        "1 // one",
                                        "\xEF\xBB\xBF[1]"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        Buffer value = {0};
        if (json_put_canonical(&value, slice_of(TEXTS[i]), &(Problem){0})) {
            fail_msg("%s passes", TEXTS[i]);
        }
        buffer_free(&value);
    }
}

static void a_value_ends_with_its_last_bracket_or_quote(void **state) {
    (void)state;
    assert_int_equal(json_value_length(slice_of("{\"a\": [1, \"]}\"]} -> refused")), 16);
    assert_int_equal(json_value_length(slice_of("\"a\\\" # b\" &")), 9);
    assert_int_equal(json_value_length(slice_of("-1.5e3, 2")), 6);
    assert_int_equal(json_value_length(slice_of("null}")), 4);
    assert_int_equal(json_value_length(slice_of("[1, \"a\\")), 7);
    assert_int_equal(json_value_length(slice_of("")), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spelling_makes_no_difference),
        cmocka_unit_test(no_two_other_values_are_equal),
        cmocka_unit_test(only_strict_json_passes),
        cmocka_unit_test(a_value_ends_with_its_last_bracket_or_quote),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
