// ENet and WebSocket lead to the same sessions, the same places and the same end.
#include "arena.h"

#include <signal.h>

static void await_wood(RawClient *game, uint64_t count) {
    for (int64_t started_ms = test_now_ms(); raw_ask(game, raw_recount("wood")).value != count;) {
        test_keep_waiting(started_ms, "the request to run");
    }
}

// Of two requests without an answer, the first has run, and the second never left.
static void resume_through(Arena *arena, RawDoor first, RawDoor second) {
    enum { WOOD_AT_FIRST = 50, RAN = 1, NEVER_LEFT = 10 };
    arena->door = first;
    RawClient game = arena_game(arena);
    assert_int_equal(raw_ask(&game, raw_add("alice", WOOD, WOOD_AT_FIRST)).reason, COFFER_OK);
    RawClient before = arena_player(arena, "alice");
    raw_draft_request(&before, raw_discard(0, RAN));
    raw_send(&before);
    raw_link_flush(&before.link);
    await_wood(&game, WOOD_AT_FIRST - RAN);

    arena->door = second;
    RawClient after = arena_resume(arena, "alice", &before);
    after.sequence--;
    assert_int_equal(raw_ask(&after, raw_discard(0, RAN)).reason, COFFER_OK);
    assert_int_equal(raw_ask(&after, raw_discard(0, NEVER_LEFT)).reason, COFFER_OK);
    assert_int_equal(raw_ask(&game, raw_recount("wood")).value, WOOD_AT_FIRST - RAN - NEVER_LEFT);
    expect_goodbye(&before, COFFER_RESUMED_ELSEWHERE, false);
    raw_free(&before);
    raw_free(&after);
    raw_free(&game);
}

static void a_session_moves_from_enet_to_websocket(void **state) {
    Arena *arena = *state;
    resume_through(arena, arena->enet, arena->websocket);
}

static void a_session_moves_from_websocket_to_enet(void **state) {
    Arena *arena = *state;
    resume_through(arena, arena->websocket, arena->enet);
}

// The well-behaved player has the first place, over ENet.
static void the_limit_on_players_counts_both(void **state) {
    Arena *arena = *state;
    arena->door = arena->websocket;
    RawClient last = arena_player(arena, "last");
    RawTicket ticket = raw_ticket_for(coffer_dev_secret(), "late", "player");
    const RawDoor doors[] = {arena->enet, arena->websocket};
    for (size_t i = 0; i < COUNT_OF(doors); i++) {
        RawClient late = raw_connect(doors[i]);
        assert_false(raw_log_in(&late, &ticket));
        expect_goodbye(&late, COFFER_SERVER_FULL, false);
        raw_free(&late);
    }
    raw_free(&last);
    buffer_free(&ticket.claims);
}

// One client never reads, and one has yet to finish its request.
static void a_server_that_stops_says_goodbye(void **state) {
    (void)state;
    TestServer *server = test_server_create((const char *[]){"--dev", "--web=0", NULL});
    test_server_start(server);
    RawDoor door = {test_server_web_port(server), true};
    RawStream visitor = raw_stream_open(door.port);
    RawClient deaf = raw_enter(door, coffer_dev_secret(), "bob", "player");
    RawClient player = raw_enter(door, coffer_dev_secret(), "alice", "player");
    assert_int_equal(kill(server->process, SIGTERM), 0);
    expect_goodbye(&player, COFFER_SHUTTING_DOWN, false);
    assert_int_equal(test_server_end(server, 0), 0);
    raw_stream_free(&visitor);
    raw_free(&deaf);
    raw_free(&player);
    test_server_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_session_moves_from_enet_to_websocket),
        ARENA_TEST(a_session_moves_from_websocket_to_enet),
        ARENA_TEST_WITH(the_limit_on_players_counts_both, "--max-clients=2"),
        cmocka_unit_test(a_server_that_stops_says_goodbye),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
