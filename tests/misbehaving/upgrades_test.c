// What a stranger can do at --web without ever getting a WebSocket. Times are checked from below
// only, which a busy machine cannot upset.
#include "arena.h"

#include <signal.h>
#include <sys/resource.h>

enum { VISIT_MS = 5000, VISITORS = 1024, HEADER_BYTES = 8 * 1024, FILES_KEPT = 128 };

static RawStream send_text(const Arena *arena, const char *text) {
    RawStream stream = raw_stream_open(arena->door.port);
    buffer_append(&stream.unsent, slice_of(text));
    raw_stream_flush(&stream);
    return stream;
}

static void a_request_that_never_ends_is_closed(void **state) {
    const Arena *arena = *state;
    int64_t started_ms = test_now_ms();
    RawStream silent = send_text(arena, "");
    RawStream slow = send_text(arena, RAW_UPGRADE_HEADERS "Cookie: ");
    while (!slow.has_ended) {
        buffer_put(&slow.unsent, 'x', 1);
        raw_stream_exchange(&slow);
        arena_await_service(arena);
        test_keep_waiting(started_ms, "the slow request to be closed");
    }
    assert_true(test_now_ms() - started_ms >= VISIT_MS);
    assert_int_equal(raw_stream_await_status(&silent), 0);
    raw_stream_free(&silent);
    raw_stream_free(&slow);
}

static void set_file_limit(rlim_t files) {
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){files, files}), 0);
}

// The oldest goes before its time is up, and the newest is still served.
static void visitors_give_way_to_players(void **state) {
    const Arena *arena = *state;
    static RawStream visitors[VISITORS];
    int64_t started_ms = test_now_ms();
    for (size_t i = 0; i < VISITORS; i++) {
        visitors[i] = send_text(arena, RAW_UPGRADE_HEADERS);
    }
    RawClient player = arena_player(arena, "alice");
    assert_int_equal(raw_ask(&player, raw_click(0)).reason, COFFER_OK);
    raw_stream_exchange(&visitors[0]);
    assert_true(visitors[0].has_ended);
    buffer_append(&visitors[VISITORS - 1].unsent, slice_of("\r\n"));
    assert_true(raw_stream_await_status(&visitors[VISITORS - 1]) == 101 ||
                test_now_ms() - started_ms >= VISIT_MS);
    for (size_t i = 0; i < VISITORS; i++) {
        raw_stream_free(&visitors[i]);
    }
    raw_free(&player);
}

static void expect_status_and_end(const Arena *arena, const char *request, unsigned status) {
    RawStream stream = send_text(arena, request);
    assert_int_equal(raw_stream_await_status(&stream), status);
    raw_stream_await_end(&stream);
    assert_null(strstr(buffer_text(&stream.unread), "HTTP/1."));
    raw_stream_free(&stream);
}

#define UPGRADE_TO(protocol)                                                                       \
    " HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: " protocol "\r\n"

static void any_other_request_gets_one_answer_at_most(void **state) {
    const struct {
        const char *request;
        unsigned status;
    } cases[] = {
        {"GET /v1/socket HTTP/1.1\r\n\r\n", 426},
        {"GET /metrics HTTP/1.1\r\n\r\nGET /healthz HTTP/1.1\r\n\r\n", 404},
        {"GET /v1/socket/x" UPGRADE_TO("websocket") "\r\n", 404},
        {"HEAD /v1/socket" UPGRADE_TO("websocket") "\r\n", 426},
        {"POST /v1/socket" UPGRADE_TO("websocket") "Content-Length: 99999999999\r\n\r\n", 405},
        {"GET /v1/socket" UPGRADE_TO("h2c") "HTTP2-Settings: AAMAAABk\r\n\r\n", 426},
        {"GET /v1/socket" UPGRADE_TO("smtp") "\r\n", 426},
        {"GET /v1/socket" UPGRADE_TO("websocket") "\r\n", 400}, // it has no key
        {RAW_UPGRADE_HEADERS "Origin: http://localhost\r\nOrigin: null\r\n\r\n", 400},
        {RAW_UPGRADE_HEADERS "Content-Length: 1\r\n\r\nx", 400},
        {"CONNECT coffer:1 HTTP/1.1\r\n\r\n", 400},
        {"\x16\x03\x01\x02 is how TLS begins\r\n\r\n", 400},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_status_and_end(*state, cases[i].request, cases[i].status);
    }
}

static void headers_end_at_their_limit(void **state) {
    char *fitting = alloc_printf(RAW_UPGRADE_HEADERS "Cookie: %0*d\r\n\r\n", HEADER_BYTES - 500, 0);
    char *longer = alloc_printf(RAW_UPGRADE_HEADERS "Cookie: %0*d\r\n\r\n", HEADER_BYTES, 0);
    RawStream stream = send_text(*state, fitting);
    assert_int_equal(raw_stream_await_status(&stream), 101);
    expect_status_and_end(*state, longer, 431);
    raw_stream_free(&stream);
    free(fitting);
    free(longer);
}

static void frames_may_follow_the_upgrade_at_once(void **state) {
    RawStream stream = raw_stream_open(((const Arena *)*state)->door.port);
    buffer_append(&stream.unsent, slice_of(RAW_UPGRADE_HEADERS "\r\n"));
    raw_stream_put_frame(&stream, RAW_FINAL | RAW_BINARY, slice_of("no login"));
    assert_int_equal(raw_stream_await_status(&stream), 101);
    assert_true(raw_stream_await_frame(&stream, RAW_CLOSE));
    assert_string_equal(buffer_text(&stream.payload) + 2, "bad_message");
    raw_stream_free(&stream);
}

enum { FEW_FILES = 160, FEW_CLIENTS = FEW_FILES - FILES_KEPT };

// The server inherits the limit. It cannot be raised again, so this test comes last.
static int set_up_with_few_files(void **state) {
    set_file_limit(FEW_FILES);
    return arena_set_up(state);
}

static void clients_cannot_take_the_last_descriptors(void **state) {
    const Arena *arena = *state;
    RawClient games[FEW_CLIENTS];
    for (size_t i = 0; i < FEW_CLIENTS; i++) {
        games[i] = arena_game(arena);
    }
    RawStream late = send_text(arena, RAW_UPGRADE_HEADERS "\r\n");
    assert_int_equal(kill(arena->server->process, SIGHUP), 0);
    arena_await_log(arena, "reloaded");
    assert_int_equal(raw_ask(&games[0], raw_add("alice", WOOD, 1)).reason, COFFER_OK);
    assert_false(raw_stream_exchange(&late));

    raw_free(&games[0]);
    assert_int_equal(raw_stream_await_status(&late), 101);
    raw_stream_free(&late);
    for (size_t i = 1; i < FEW_CLIENTS; i++) {
        raw_free(&games[i]);
    }
}

int main(void) {
    set_file_limit(2 * VISITORS);
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_request_that_never_ends_is_closed),
        ARENA_TEST(visitors_give_way_to_players),
        ARENA_TEST(any_other_request_gets_one_answer_at_most),
        ARENA_TEST(headers_end_at_their_limit),
        ARENA_TEST(frames_may_follow_the_upgrade_at_once),
        cmocka_unit_test_prestate_setup_teardown(clients_cannot_take_the_last_descriptors,
                                                 set_up_with_few_files, arena_tear_down,
                                                 ((const char *[2]){NULL})),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
