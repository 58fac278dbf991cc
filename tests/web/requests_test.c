// How the web server reads requests: exactly, or not at all. Times are checked from below only.
#include "http_client.h"

#define CHUNKED "Transfer-Encoding: chunked\r\n"

static void names_arrive_exactly(void **state) {
    (void)state;
    const char *const names[][2] = {
        {"a%2Bb", "a+b"},     {"a%2Fb", "a/b"},
        {"a%2F%2Fb", "a//b"}, {"x%2F..%2Fy", "x/../y"},
        {"x/../y", "x/../y"}, {"%2Fa", "/a"},
        {"..", ".."},         {"a%3D", "a="},
        {"a=", "a="},         {"a%3Bb", "a;b"},
        {"a;b", "a;b"},       {"50%25", "50%"},
        {"%2541", "%41"},     {"a%20", "a "},
        {"a%0Ab", "a\nb"},    {"a%3Fb%26c%23", "a?b&c#"},
        {"名前", "名前"},     {"%E5%90%8d%E5%89%8D", "名前"},
    };
    TestSite *site = test_site_start((WebLimits){0});
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *request = alloc_printf(GET("/now/%s?name=%s"), names[i][0], names[i][0]);
        char *seen = alloc_printf("/now/%s\n<name> <%s>", names[i][1], names[i][1]);
        expect_only(site, request, 200, seen);
        free(request);
        free(seen);
    }
    expect_only(site, GET("/now/a+b&c?a+b=c+d&&e&f%3D=&e=2"), 200,
                "/now/a+b&c\n<a b> <c d>\n<e> <>\n<f=> <>\n<e> <2>");
    expect_only(site, GET("http://there/now?a=b"), 200, "/now\n<a> <b>\n0 <there>");
    test_site_stop(site);
}

static void headers_arrive_exactly(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){0});
    expect_only(
        site,
        POST("/now",
             "HOST: h\r\norigin:o\r\nAuthorization: Bearer  t \r\ncontent-TYPE:\tc\r\n"
             "Last-Event-Id: 7\r\nIdempotency-Keys: no\r\niDEMPOTENCY-kEY: 鍵 %41+a: b,\"c\"\r\n"),
        200, "/now\nkey <鍵 %41+a: b,\"c\">\n0 <h>\n1 <o>\n2 <Bearer  t>\n3 <c>\n4 <7>");
    expect_only(site, POST("/now", "Idempotency-Key:\r\n"), 200, "/now\nkey <>");
    expect_only(site, "GET /now HTTP/1.0\nHost: h\n\n", 200, "/now\n0 <h>");
    test_site_stop(site);
}

static void a_header_that_comes_twice_is_refused(void **state) {
    (void)state;
    const char *const names[] = {
        "Idempotency-Key", "Last-Event-ID",  "Authorization", "Host",
        "Origin",          "Content-Length", "Content-Type",  "Transfer-Encoding"};
    TestSite *site = test_site_start((WebLimits){0});
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        // An empty length would be refused before its repetition is seen.
        const char *first = strcmp(names[i], "Content-Length") == 0 ? "0" : "";
        char *request = alloc_printf(POST("/echo", "%s:%s\r\nAccept: *\r\n%s: 0\r\n"), names[i],
                                     first, names[i]);
        char *refusal = alloc_printf("refused: the header %s is given twice", names[i]);
        expect_only(site, request, 400, refusal);
        free(request);
        free(refusal);
    }
    test_site_stop(site);
}

static void what_could_be_misread_is_refused(void **state) {
    (void)state;
    const char *const requests[] = {
        GET("/now/50%"),
        GET("/now/%4"),
        GET("/now?a=%zz"),
        GET("/now/a%00b"),
        GET("/now/a#b"),
        GET("/now/a b"),
        GET("now"),
        "GET /now HTTP/2.0\r\n\r\n",
        POST("/echo", "Idempotency-Key : a\r\n"),
        POST("/echo", "Idempotency-Key: a\r\n b\r\n"),
        POST("/echo", "Idempotency-Key: a\rb\r\n"),
        POST("/echo", "Idempotency-Key\r\n"),
        POST("/echo", "Content-Length: -1\r\n"),
        POST("/echo", "Content-Length: 1, 1\r\n"),
        POST("/echo", "Content-Length:\r\n"),
        POST("/echo", CHUNKED "Content-Length: 5\r\n"),
        POST("/echo", "Transfer-Encoding: gzip, chunked\r\n"),
        POST("/echo", CHUNKED) "x\r\n",
        // http-parser alone would let each of these pass.
        "GET /now HXYZ/1.1\r\n\r\n",
        "GET  /now HTTP/1.1\r\n\r\n",
        "GET /now\r\n\r\n",
        GET("/now/a\tb"),
        GET("ftp://there/now"),
        POST("/echo", "Idempotency-Key:\r\n b\r\n"),
        POST("/echo", "Idempotency-Key: \x01\r\n"),
        POST("/echo", "Idempotency-Key:\rxA: b\r\n"),
        POST("/echo", CHUNKED) "1\r\naxy0\r\n\r\n",
        POST("/echo", CHUNKED) "1;\n\r\na\r\n0\r\n\r\n",
        POST("/echo", CHUNKED) "\xff\r\n\r\n",
        POST("/echo", CHUNKED) "0 1\r\n\r\n",
        POST("/echo", CHUNKED) "0\r\n\n",
        POST("/echo", CHUNKED) "1\na",
        POST("/echo", CHUNKED) "1\r\nab\r\n",
        POST("/echo", CHUNKED) "10000000000000001\r\n",
        POST("/echo", CHUNKED) "0\r\nIdempotency-Key: a\r\n\r\n",
    };
    TestSite *site = test_site_start((WebLimits){0});
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        expect_only(site, requests[i], 400, NULL);
    }
    test_site_await_handlers(site, 0);
    test_site_stop(site);
}

static void heads_end_at_their_limits(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){0});
    for (int over = 0; over <= 1; over++) {
        int padding = HEADER_BYTES_MAX - (int)strlen(POST("/now", "A: \r\n")) + over;
        char *request = alloc_printf(POST("/now", "A: %0*d\r\n"), padding, 0);
        expect_only(site, request, over ? 431 : 200, NULL);
        free(request);
        Buffer query = {0};
        for (int i = 0; i < PARAMETERS_MAX + over; i++) {
            buffer_printf(&query, "a&");
        }
        request = alloc_printf(GET("/now?%s"), buffer_text(&query));
        expect_only(site, request, over ? 400 : 200, NULL);
        free(request);
        buffer_free(&query);
    }
    test_site_stop(site);
}

// Another connection's answer shows that the server has seen each byte alone.
static void send_bytewise(const TestSite *site, RawStream *stream, const char *text) {
    for (; *text; text++) {
        http_send(stream, (Slice){(const uint8_t *)text, 1});
        expect_only(site, GET("/now"), 200, "/now");
    }
}

static void an_admitted_connection_carries_any_requests_in_any_pieces(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){0});
    RawStream stream = http_open(site, POST("/echo", ""));
    expect_response(&stream, 200, "");
    send_bytewise(site, &stream,
                  POST("/echo", CHUNKED) "2;x=y\r\nab\r\nA\r\n0123456789\r\n0\r\n\r\n");
    expect_response(&stream, 200, "ab0123456789");
    send_bytewise(site, &stream, GET("/sockets"));
    expect_response(&stream, 200, "/sockets");
    http_send(&stream, slice_of("HEAD /large?9 HTTP/1.1\r\n\r\n"));
    expect_head(&stream, 200);
    http_send(&stream, slice_of(POST("/echo", "Upgrade: h2c\r\nContent-Length: 2\r\n") "cd"));
    expect_response(&stream, 200, "cd");
    send_bytewise(site, &stream, "GET /socket ");
    http_send(&stream, slice_of(strstr(RAW_UPGRADE_HEADERS "\r\n", "HTTP/1.1")));
    expect_head(&stream, 101);
    raw_stream_free(&stream);
    test_site_stop(site);
}

// Above all, an unread body is never taken for a request.
static void a_connection_ends_where_the_next_request_is_in_doubt(void **state) {
    (void)state;
    const char *const requests[] = {
        POST("/echo", "Connection: TE, Close\r\n"),
        "POST /echo HTTP/1.0\r\n\r\n",
        "POST /echo HTTP/1.1\n\n",
        POST("/echo", "") GET("/now"),
        POST("/now", "Content-Length: 21\r\n"),
        POST("/now", CHUNKED),
    };
    TestSite *site = test_site_start((WebLimits){0});
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        RawStream stream = http_open(site, POST("/echo", ""));
        expect_response(&stream, 200, "");
        http_send(&stream, slice_of(requests[i]));
        expect_response(&stream, 200, NULL);
        http_send(&stream, slice_of(GET("/now")));
        expect_end(&stream);
    }
    test_site_stop(site);
}

static void only_an_admitted_request_is_asked_for_its_body(void **state) {
    (void)state;
    TestSite *site = test_site_start((WebLimits){0});
    expect_only(site, POST("/now", "Expect: 100-continue\r\nContent-Length: 2\r\n"), 200, "/now");
    expect_only(site, POST("/echo", "Expect: 100-continue\r\nContent-Length: 1048577\r\n"), 413,
                "refused: the body may have 1048576 bytes at most");
    RawStream stream =
        http_open(site, POST("/echo", "Expect: 100-Continue\r\nContent-Length: 1048576\r\n"));
    expect_head(&stream, 100);
    Buffer body = test_site_pattern(TEST_BODY_BYTES_MAX);
    http_send(&stream, buffer_slice(&body));
    expect_response(&stream, 200, buffer_text(&body));
    buffer_free(&body);
    raw_stream_free(&stream);
    test_site_stop(site);
}

static void a_refusal_reaches_a_client_that_sends_all_before_it_reads(void **state) {
    (void)state;
    const char *const heads[] = {POST("/echo", "Content-Length: 16777216\r\n"),
                                 POST("/echo", "Content-Length: 99999999999999999999999\r\n"),
                                 POST("/echo", CHUNKED) "1\r\na\r\n100000\r\n"};
    TestSite *site = test_site_start((WebLimits){0});
    Buffer body = test_site_pattern(16 * MIB);
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        RawStream stream = http_open(site, heads[i]);
        http_send(&stream, buffer_slice(&body));
        expect_response(&stream, 413, NULL);
        expect_end(&stream);
    }
    buffer_free(&body);
    test_site_stop(site);
}

static void large_bodies_share_one_bound(void **state) {
    (void)state;
    static const char HEAD[] = POST("/wait", "Content-Length: 1048576\r\n");
    TestSite *site = test_site_start((WebLimits){.body_bytes = MIB});
    Buffer body = test_site_pattern(MIB);
    for (int round = 0; round < 2; round++) { // the first must give all of it back
        RawStream streams[2];
        for (size_t i = 0; i < COUNT_OF(streams); i++) {
            streams[i] = http_open(site, HEAD);
            http_send(&streams[i], buffer_slice(&body));
        }
        size_t refused = 0;
        for (int64_t started_ms = test_now_ms(); !raw_stream_exchange(&streams[refused]);
             refused = !refused) {
            test_keep_waiting(started_ms, "one body to be refused");
        }
        expect_response(&streams[refused], 503, "refused: too many large bodies are under way");
        expect_end(&streams[refused]);
        expect_only(site, POST("/echo", "Connection: close\r\nContent-Length: 2\r\n") "ab", 200,
                    "ab");
        while (!raw_stream_exchange(&streams[!refused])) {
            expect_only(site, GET("/release"), 200, "");
        }
        expect_response(&streams[!refused], 200, "released");
        raw_stream_free(&streams[!refused]);
        test_site_await_handlers(site, 0);
    }
    buffer_free(&body);
    test_site_stop(site);
}

static void a_body_that_trickles_is_refused(void **state) {
    (void)state;
    enum { SENDER_MS = 100 };
    TestSite *site = test_site_start((WebLimits){.sender_ms = SENDER_MS});
    int64_t started_ms = test_now_ms();
    RawStream stream = http_open(site, POST("/echo", "Content-Length: 1000000\r\n"));
    while (!raw_stream_exchange(&stream)) {
        http_send(&stream, slice_of("x"));
        test_keep_waiting(started_ms, "the slow body to be refused");
    }
    assert_true(test_now_ms() - started_ms >= SENDER_MS);
    expect_response(&stream, 408, "refused: the request came too slowly");
    expect_end(&stream);
    test_site_await_handlers(site, 0);
    test_site_stop(site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_arrive_exactly),
        cmocka_unit_test(headers_arrive_exactly),
        cmocka_unit_test(a_header_that_comes_twice_is_refused),
        cmocka_unit_test(what_could_be_misread_is_refused),
        cmocka_unit_test(heads_end_at_their_limits),
        cmocka_unit_test(an_admitted_connection_carries_any_requests_in_any_pieces),
        cmocka_unit_test(a_connection_ends_where_the_next_request_is_in_doubt),
        cmocka_unit_test(only_an_admitted_request_is_asked_for_its_body),
        cmocka_unit_test(a_refusal_reaches_a_client_that_sends_all_before_it_reads),
        cmocka_unit_test(large_bodies_share_one_bound),
        cmocka_unit_test(a_body_that_trickles_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
