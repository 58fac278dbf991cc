// How the web server answers later and streams, and who gives way to whom.
#include "http_client.h"

#define LARGE_TEXT "25165824"
enum { LARGE = 24 * MIB };

static RawStream open_stream(const TestSite *site) {
    RawStream stream = http_open(site, GET("/stream?3"));
    expect_head(&stream, 200);
    expect_bytes(&stream, slice_of("3\r\nabc\r\n"));
    return stream;
}

static RawStream open_resting(const TestSite *site) {
    RawStream stream = http_open(site, GET("/echo"));
    expect_response(&stream, 200, "");
    return stream;
}

static void expect_released(RawStream *stream) {
    expect_bytes(stream, slice_of("3\r\nend\r\n0\r\n\r\n"));
}

static void a_large_response_arrives_whole(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){0});
    RawStream stream = http_open(site, GET("/large?" LARGE_TEXT));
    Buffer pattern = test_site_pattern(LARGE);
    expect_response(&stream, 200, buffer_text(&pattern));
    test_site_await_handlers(site, 0);
    buffer_free(&pattern);
    raw_stream_free(&stream);
    test_site_stop(site);
}

static uint64_t delivered(const TestSite *site) {
    RawStream stream = http_open(site, GET("/delivered"));
    expect_head(&stream, 200);
    raw_stream_await_end(&stream);
    uint64_t bytes = strtoull(buffer_text(&stream.unread), NULL, 10);
    raw_stream_free(&stream);
    return bytes;
}

static void a_stream_counts_what_its_client_has_taken(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){0});
    RawStream stream = http_open(site, GET("/stream?" LARGE_TEXT));
    expect_head(&stream, 200);
    assert_non_null(strstr(buffer_text(&stream.payload), "\r\nx-accel-buffering: no\r\n"));
    assert_in_range(delivered(site), 0, MIB);
    Buffer pattern = test_site_pattern(LARGE);
    expect_bytes(&stream, slice_of("1800000\r\n"));
    expect_bytes(&stream, buffer_slice(&pattern));
    expect_bytes(&stream, slice_of("\r\n"));
    assert_int_equal(delivered(site), LARGE);
    expect_only(site, GET("/release"), 200, "");
    expect_released(&stream);

    http_send(&stream, slice_of(GET("/stream?3")));
    expect_head(&stream, 200);
    assert_int_equal(delivered(site), 3);
    buffer_free(&pattern);
    raw_stream_free(&stream);
    test_site_stop(site);
}

// nginx speaks this version, unless it is told otherwise.
static void a_stream_in_http_1_0_ends_after_all_that_was_written(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){0});
    RawStream stream = http_open(site, "GET /stream?1048576 HTTP/1.0\r\n\r\n");
    expect_head(&stream, 200);
    expect_only(site, GET("/release"), 200, "");
    Buffer pattern = test_site_pattern(MIB);
    expect_bytes(&stream, buffer_slice(&pattern));
    expect_bytes(&stream, slice_of("end"));
    expect_end(&stream);
    buffer_free(&pattern);
    test_site_stop(site);
}

static const char *const UNFINISHED[] = {POST("/echo", "Content-Length: 2\r\n") "a", GET("/wait"),
                                         GET("/stream?3"), GET("/stream?1048576"),
                                         GET("/large?1048576")};

static void a_client_that_leaves_is_noticed(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){0});
    for (size_t i = 0; i < COUNT_OF(UNFINISHED); i++) {
        RawStream stream = http_open(site, UNFINISHED[i]);
        test_site_await_handlers(site, 1);
        raw_stream_free(&stream);
        test_site_await_handlers(site, 0);
    }
    test_site_stop(site);
}

static void closing_the_server_tells_every_handler(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){0});
    RawStream streams[COUNT_OF(UNFINISHED)];
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        streams[i] = http_open(site, UNFINISHED[i]);
    }
    test_site_await_handlers(site, COUNT_OF(streams));
    test_site_stop(site);
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        raw_stream_await_end(&streams[i]);
        raw_stream_free(&streams[i]);
    }
}

static void only_those_who_keep_the_server_waiting_run_out_of_time(void **state) {
    (void)state;
    TestSite *site = test_site_start(
        (WebLimits){.visit_ms = 1000, .sender_ms = 100, .reader_ms = 500, .idle_ms = 100});
    RawStream waiting = http_open(site, GET("/wait"));
    RawStream quiet = open_stream(site);
    RawStream resting = open_resting(site);
    RawStream deaf[] = {http_open(site, GET("/large?1048576")),
                        http_open(site, GET("/stream?1048576"))};
    RawStream slow = http_open(site, "GET /now HTTP/1.1\r\n");
    expect_response(&slow, 408, NULL);
    expect_end(&slow);
    expect_end(&resting);
    test_site_await_handlers(site, 2);
    for (size_t i = 0; i < COUNT_OF(deaf); i++) {
        raw_stream_await_end(&deaf[i]);
        assert_true(deaf[i].unread.size < MIB);
        raw_stream_free(&deaf[i]);
    }
    RawStream releaser = http_open(site, GET("/release"));
    expect_response(&waiting, 200, "released");
    expect_released(&quiet);
    raw_stream_free(&releaser);
    raw_stream_free(&waiting);
    raw_stream_free(&quiet);
    test_site_stop(site);
}

static void the_client_that_is_furthest_behind_is_dropped(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){.unsent_bytes = 4 * MIB});
    RawStream behind = http_open(site, GET("/stream?3145728"));
    expect_head(&behind, 200);
    RawStream stream = http_open(site, GET("/large?2097152"));
    expect_response(&stream, 200, NULL);
    raw_stream_await_end(&behind);
    assert_true(behind.unread.size < MIB);
    test_site_await_handlers(site, 0);
    raw_stream_free(&behind);
    raw_stream_free(&stream);
    test_site_stop(site);
}

static void the_admitted_have_places_of_their_own(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){.admitted = 3, .visitors = 1});
    RawStream stream = open_stream(site);
    expect_only(site, GET("/stream?3"), 503, "refused: too many streams are open");
    RawStream waiting = http_open(site, GET("/wait"));
    RawStream resting = open_resting(site);
    RawStream last = http_open(site, GET("/wait"));
    expect_end(&resting);
    expect_only(site, GET("/echo"), 503, "refused: too many requests are under way");
    expect_only(site, GET("/release"), 200, "");
    expect_released(&stream);
    expect_response(&waiting, 200, "released");
    expect_response(&last, 200, "released");
    raw_stream_free(&stream);
    raw_stream_free(&waiting);
    raw_stream_free(&last);
    test_site_stop(site);
}

// This stranger has had an answer, and does not leave.
static void a_stranger_gives_way_to_a_newcomer(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){.visitors = 1, .visit_safe_ms = 100});
    RawStream stranger = http_open(site, POST("/now", "Content-Length: 1000000\r\n"));
    expect_response(&stranger, 200, "/now");
    RawStream newcomer = open_resting(site);
    raw_stream_free(&stranger);
    raw_stream_free(&newcomer);
    test_site_stop(site);
}

static void a_resting_connection_gives_up_the_last_descriptor(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){.connections = 2});
    RawStream stream = open_stream(site);
    RawStream resting = open_resting(site);
    expect_only(site, GET("/release"), 200, "");
    expect_end(&resting);
    expect_released(&stream);
    raw_stream_free(&stream);
    test_site_stop(site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_response_arrives_whole),
        cmocka_unit_test(a_stream_counts_what_its_client_has_taken),
        cmocka_unit_test(a_stream_in_http_1_0_ends_after_all_that_was_written),
        cmocka_unit_test(a_client_that_leaves_is_noticed),
        cmocka_unit_test(closing_the_server_tells_every_handler),
        cmocka_unit_test(only_those_who_keep_the_server_waiting_run_out_of_time),
        cmocka_unit_test(the_client_that_is_furthest_behind_is_dropped),
        cmocka_unit_test(the_admitted_have_places_of_their_own),
        cmocka_unit_test(a_stranger_gives_way_to_a_newcomer),
        cmocka_unit_test(a_resting_connection_gives_up_the_last_descriptor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
