// What a client can do below the protocol, with WebSocket's own frames. Times are checked from
// below only, which a busy machine cannot upset.
#include "arena.h"

enum { PROTOCOL_ERROR = 1002, CLOSING_MS = 1000 };

static const uint8_t ZEROS[RAW_MAX_MESSAGE_BYTES];

static unsigned close_code(const RawStream *stream) {
    assert_true(stream->payload.size >= 2);
    return (unsigned)stream->payload.data[0] << 8 | stream->payload.data[1];
}

// Only one byte of each follows, so the length alone must have done it.
static void a_frame_that_declares_too_much_ends_the_link(void **state) {
    const Arena *arena = *state;
    const uint64_t lengths[] = {RAW_MAX_MESSAGE_BYTES + 1, (uint64_t)1 << 32, INT64_MAX};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        RawClient stranger = raw_connect(arena->door);
        raw_stream_put_frame_start(&stranger.link.stream, RAW_FINAL | RAW_BINARY, lengths[i],
                                   slice_of("x"));
        expect_bare_disconnect(&stranger, COFFER_BAD_MESSAGE);
        raw_free(&stranger);
    }
}

static void fragments_count_together(void **state) {
    RawClient player = arena_player(*state, "mallory");
    raw_stream_put_frame(&player.link.stream, RAW_BINARY, SLICE_OF_ARRAY(ZEROS));
    raw_stream_put_frame(&player.link.stream, RAW_CONTINUATION, slice_of("x"));
    expect_bare_disconnect(&player, COFFER_BAD_MESSAGE);
    raw_free(&player);
}

static void a_text_message_ends_the_link_and_does_not_run(void **state) {
    RawClient player = arena_player(*state, "mallory");
    raw_draft_request(&player, raw_click(0));
    raw_seal(&player);
    raw_stream_put_frame(&player.link.stream, RAW_FINAL | RAW_TEXT, buffer_slice(&player.draft));
    assert_true(raw_stream_await_frame(&player.link.stream, RAW_CLOSE));
    assert_int_equal(close_code(&player.link.stream), RAW_CLOSE_CODE_BASE + COFFER_BAD_MESSAGE);
    assert_string_equal(buffer_text(&player.link.stream.payload) + 2, "bad_message");
    raw_free(&player);
}

static void a_message_may_come_in_any_fragments_with_pings_between(void **state) {
    RawClient player = arena_player(*state, "mallory");
    RawStream *stream = &player.link.stream;
    raw_draft_request(&player, raw_click(0));
    raw_seal(&player);
    raw_stream_put_frame(stream, RAW_BINARY, (Slice){0});
    for (size_t i = 0; i < player.draft.size; i++) {
        raw_stream_put_frame(stream, RAW_CONTINUATION, (Slice){&player.draft.data[i], 1});
        raw_stream_put_frame(stream, RAW_FINAL | (i % 2 ? RAW_PING : RAW_PONG), slice_of("hello"));
    }
    assert_true(raw_stream_await_frame(stream, RAW_PONG));
    assert_string_equal(buffer_text(&stream->payload), "hello");
    raw_stream_put_frame(stream, RAW_FINAL | RAW_CONTINUATION, (Slice){0});
    assert_int_equal(raw_await_answer(&player).reason, COFFER_OK);
    raw_free(&player);
}

static void unfinished_messages_take_little_memory(void **state) {
    enum { STRANGERS = 256 };
    const Arena *arena = *state;
    static RawClient strangers[STRANGERS];
    for (size_t i = 0; i < STRANGERS; i++) {
        strangers[i] = raw_connect(arena->door);
        raw_stream_put_frame(&strangers[i].link.stream, RAW_BINARY, SLICE_OF_ARRAY(ZEROS));
        raw_stream_put_frame(&strangers[i].link.stream, RAW_FINAL | RAW_PING, slice_of("read?"));
        assert_true(raw_stream_await_frame(&strangers[i].link.stream, RAW_PONG));
    }
    arena_await_service(arena); // which notes the memory while they all hold theirs
    for (size_t i = 0; i < STRANGERS; i++) {
        raw_free(&strangers[i]);
    }
}

// The client never answers the close frame.
static void a_frame_against_the_standard_ends_the_link(void **state) {
    enum { RESERVED_OPCODE = 3, RESERVED_BIT = 0x40 };
    const unsigned first_bytes[] = {RAW_FINAL | RESERVED_OPCODE, RAW_FINAL | RAW_CONTINUATION,
                                    RAW_FINAL | RESERVED_BIT | RAW_BINARY, RAW_PING};
    const char *names[] = {"ann", "bob", "cy", "di"};
    RawClient players[COUNT_OF(first_bytes)];
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        players[i] = arena_player(*state, names[i]);
        raw_stream_put_frame(&players[i].link.stream, first_bytes[i], slice_of("x"));
        assert_true(raw_stream_await_frame(&players[i].link.stream, RAW_CLOSE));
        assert_int_equal(close_code(&players[i].link.stream), PROTOCOL_ERROR);
    }
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        raw_stream_await_end(&players[i].link.stream);
        assert_int_equal(players[i].link.stream.unread.size, 0);
        raw_free(&players[i]);
    }
    arena_await_log(*state, "di left: connection_lost");
}

static void a_frame_without_a_mask_ends_the_link(void **state) {
    RawClient player = arena_player(*state, "mallory");
    buffer_append(&player.link.stream.unsent, slice_of("\x82\x01x"));
    assert_true(raw_stream_await_frame(&player.link.stream, RAW_CLOSE));
    assert_int_equal(close_code(&player.link.stream), PROTOCOL_ERROR);
    raw_free(&player);
}

static void a_flood_of_frames_that_carry_nothing_is_dropped(void **state) {
    enum { FRAMES = 20000 };
    const unsigned first_bytes[] = {RAW_FINAL | RAW_PING, RAW_FINAL | RAW_PONG, RAW_CONTINUATION};
    const char *names[] = {"ann", "bob", "cy"};
    RawClient flooders[COUNT_OF(first_bytes)];
    for (size_t i = 0; i < COUNT_OF(flooders); i++) {
        flooders[i] = arena_player(*state, names[i]);
        raw_stream_put_frame(&flooders[i].link.stream, RAW_BINARY, (Slice){0});
        for (size_t n = 0; n < FRAMES; n++) {
            raw_stream_put_frame(&flooders[i].link.stream, first_bytes[i], (Slice){0});
        }
        raw_link_flush(&flooders[i].link);
    }
    for (size_t i = 0; i < COUNT_OF(flooders); i++) {
        expect_bare_disconnect(&flooders[i], COFFER_FLOODING);
        raw_free(&flooders[i]);
    }
}

// Their frames' headers alone come to more than a flood does.
static void the_games_many_small_messages_are_no_flood(void **state) {
    enum { MESSAGES = 15000, AT_ONCE = 250 };
    RawClient game = arena_game(*state);
    for (size_t sent = 0; sent < MESSAGES; sent += AT_ONCE) {
        for (size_t i = 1; i < AT_ONCE; i++) {
            raw_draft_fetch(&game, 0);
            raw_send(&game);
        }
        assert_int_equal(raw_ask(&game, raw_sync()).reason, COFFER_OK);
    }
    for (size_t seconds = 0; seconds < 2; seconds++) {
        assert_true(raw_stream_await_frame(&game.link.stream, RAW_PING));
    }
    assert_int_equal(raw_ask(&game, raw_sync()).reason, COFFER_OK);
    raw_free(&game);
}

// It would else be dropped for its silence, with no chance to answer.
static void a_client_that_only_listens_is_pinged_between_messages(void **state) {
    RawClient game = arena_game(*state);
    RawClient listener = arena_player(*state, "mallory");
    RawStream *stream = &listener.link.stream;
    unsigned first_byte = 0;
    for (int64_t started_ms = test_now_ms(); first_byte != (RAW_FINAL | RAW_PING);) {
        assert_int_equal(raw_ask(&game, raw_add("mallory", WOOD, 1)).reason, COFFER_OK);
        raw_stream_exchange(stream);
        while (raw_stream_take_frame(stream, &first_byte) && first_byte != (RAW_FINAL | RAW_PING)) {
        }
        assert_false(stream->has_ended);
        for (int i = 0; i < 10; i++) {
            arena_await_service(*state);
        }
        test_keep_waiting(started_ms, "a ping");
    }
    raw_free(&listener);
    raw_free(&game);
}

static void a_clients_close_is_answered(void **state) {
    enum { GOING_AWAY = 1001 };
    RawClient player = arena_player(*state, "mallory");
    raw_stream_put_frame(&player.link.stream, RAW_FINAL | RAW_CLOSE, slice_of("\x03\xE9"));
    assert_true(raw_stream_await_frame(&player.link.stream, RAW_CLOSE));
    assert_int_equal(close_code(&player.link.stream), GOING_AWAY);
    raw_stream_await_end(&player.link.stream);
    arena_await_log(*state, "mallory left: connection_lost");
    raw_free(&player);
}

static void a_close_that_is_never_answered_does_not_hold_the_socket(void **state) {
    RawClient deaf = arena_player(*state, "mallory");
    int64_t started_ms = test_now_ms();
    raw_link_send(&deaf.link, slice_of("no tag"));
    assert_true(raw_stream_await_frame(&deaf.link.stream, RAW_CLOSE));
    raw_stream_await_end(&deaf.link.stream);
    assert_true(test_now_ms() - started_ms >= CLOSING_MS);
    raw_free(&deaf);
}

// The first link leaves while its requests wait for the rate limit and its answers for the disk.
// The server's next socket has the same number.
static void a_reused_socket_inherits_nothing(void **state) {
    const Arena *arena = *state;
    RawClient first = arena_player(arena, "first");
    for (size_t i = 0; i < RAW_MAX_UNANSWERED; i++) {
        raw_draft_request(&first, raw_click(0));
        raw_send(&first);
    }
    raw_await_answer(&first);
    raw_free(&first);
    arena_await_log(arena, "first left");

    RawClient heir = arena_player(arena, "heir");
    assert_int_equal(raw_ask(&heir, raw_click(0)).reason, COFFER_OK);
    raw_free(&heir);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_frame_that_declares_too_much_ends_the_link),
        ARENA_TEST(fragments_count_together),
        ARENA_TEST(a_text_message_ends_the_link_and_does_not_run),
        ARENA_TEST(a_message_may_come_in_any_fragments_with_pings_between),
        ARENA_TEST(unfinished_messages_take_little_memory),
        ARENA_TEST(a_frame_against_the_standard_ends_the_link),
        ARENA_TEST(a_frame_without_a_mask_ends_the_link),
        ARENA_TEST(a_flood_of_frames_that_carry_nothing_is_dropped),
        ARENA_TEST(the_games_many_small_messages_are_no_flood),
        ARENA_TEST(a_client_that_only_listens_is_pinged_between_messages),
        ARENA_TEST(a_clients_close_is_answered),
        ARENA_TEST(a_close_that_is_never_answered_does_not_hold_the_socket),
        ARENA_TEST_WITH(a_reused_socket_inherits_nothing, "--rate-limit=50"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
