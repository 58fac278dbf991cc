// The API's JSON, without a server.
#include "api/operations.h"
#include "api/write_stream.h"
#include "api/writing.h"
#include "cmocka_all.h"

static void each_request_of_the_game_has_a_route(void **state) {
    (void)state;
    for (int type = 0; type < SECTION_TYPES; type++) {
        unsigned traits = request_traits(type);
        bool is_due = (traits & FOR_GAME) && !(traits & NEEDS_CONNECTION);
        if (operation_of_type(type, &(Operation){0}) != is_due) {
            fail_msg("%s needs %s HTTP_CALL row", section_name(type), is_due ? "an" : "no");
        }
    }
}

static void an_integer_that_javascript_would_round_is_a_string(void **state) {
    (void)state;
    Buffer out = {0};
    put_array(&out, NULL);
    put_integer(&out, NULL, JSON_EXACT_MAX);
    put_integer(&out, NULL, JSON_EXACT_MAX + 1);
    put_integer(&out, NULL, INT64_MAX);
    end_array(&out);
    assert_string_equal(buffer_text(&out),
                        "[9007199254740991,\"9007199254740992\",\"9223372036854775807\"]");
    buffer_free(&out);
}

static void any_bytes_stay_inside_one_streamed_event(void **state) {
    (void)state;
    static const uint8_t NOTE[] = "\"\\\n\ndata: \xff\0é";
    Buffer sections = {0};
    Buffer out = {0};
    WIRE_PUT(&sections, EVENT, event, 7, EVENT_NOTED, .bytes = {NOTE, sizeof NOTE - 1},
             .stack_data = slice_of("[1,\r\n\n2]"));
    write_stream_event(&out, NULL, buffer_slice(&sections));
    assert_string_equal(
        buffer_text(&out),
        "id: 7\nevent: event\ndata: {\"number\":7,\"kind\":\"noted\",\"data\":[1,   2],"
        "\"data_text\":\"[1,\\u000d\\u000a\\u000a2]\","
        "\"text\":\"\\\"\\\\\\u000a\\u000adata: \\ufffd\\u0000é\","
        "\"base64\":\"IlwKCmRhdGE6IP8Aw6k=\"}\n\n");
    buffer_free(&out);
    buffer_free(&sections);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_request_of_the_game_has_a_route),
        cmocka_unit_test(an_integer_that_javascript_would_round_is_a_string),
        cmocka_unit_test(any_bytes_stay_inside_one_streamed_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
