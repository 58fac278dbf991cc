// Clients that take a place on the server and do not use it, and what becomes of that place.
// Times are checked from below only, which a busy machine cannot upset.
#include "arena.h"
#include "raw_datagram.h"

enum {
    LOGIN_MS = 5000,
    HALF_OPEN_MS = 3000,
    CLOSING_MS = 1000,
    WAITING_LINKS = 256 + 1, // with the one free place
    SPARE_SLOTS = 595,
};

static void a_link_that_never_logs_in_is_closed(void **state) {
    const Arena *arena = *state;
    int64_t started_ms = test_now_ms();
    RawClient stranger = raw_connect(arena->door);
    expect_bare_disconnect(&stranger, COFFER_TOO_SLOW);
    assert_true(test_now_ms() - started_ms >= LOGIN_MS);
    raw_free(&stranger);
}

static void one_link_too_many_before_login_evicts_the_oldest(void **state) {
    const Arena *arena = *state;
    RawTicket ticket = raw_ticket_for(coffer_dev_secret(), "mallory", "player");
    RawClient oldest = raw_connect(arena->door);
    RawClient second = raw_connect(arena->door);
    static RawClient crowd[WAITING_LINKS - 1];
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        crowd[i] = raw_connect(arena->door);
    }

    assert_true(raw_log_in(&second, &ticket));
    assert_false(raw_log_in(&oldest, &ticket));
    expect_bare_disconnect(&oldest, COFFER_TOO_SLOW);
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        raw_free(&crowd[i]);
    }
    raw_free(&oldest);
    raw_free(&second);
    buffer_free(&ticket.claims);
}

// ENet's own timeout sends nothing, so the disconnect shows that the server's deadline did it.
static void a_half_open_slot_is_freed(void **state) {
    const Arena *arena = *state;
    ENetSocket socket = raw_socket_open();
    int64_t started_ms = test_now_ms();
    raw_datagram_send_connect(socket, arena->enet.port, 0);
    raw_datagram_await(socket, 0, ENET_PROTOCOL_COMMAND_DISCONNECT);
    assert_true(test_now_ms() - started_ms >= HALF_OPEN_MS);
    enet_socket_destroy(socket);
}

// No connect is sent twice, so one that found the host full would never be answered.
static void half_open_slots_give_way_to_newcomers(void **state) {
    const Arena *arena = *state;
    ENetSocket socket = raw_socket_open();
    for (unsigned id = 0; id < 2 * SPARE_SLOTS; id++) {
        raw_datagram_send_connect(socket, arena->enet.port, (uint16_t)id);
        raw_datagram_await(socket, (uint16_t)id, ENET_PROTOCOL_COMMAND_VERIFY_CONNECT);
    }
    RawClient newcomer = arena_player(arena, "newcomer");
    assert_int_equal(raw_ask(&newcomer, raw_click(0)).reason, COFFER_OK);
    raw_free(&newcomer);
    enet_socket_destroy(socket);
}

// The server keeps its slots in hosts of 64, so the repeated connect comes to a full one.
static void a_repeated_connect_costs_nobody_their_slot(void **state) {
    enum { HOST_SLOTS = 64 };
    const Arena *arena = *state;
    ENetSocket socket = raw_socket_open();
    int64_t started_ms = test_now_ms();
    ENetProtocol reply = {0};
    for (unsigned id = 1; id <= 2 * HOST_SLOTS; id++) {
        raw_datagram_send_connect(socket, arena->enet.port, (uint16_t)id);
        reply = raw_datagram_await(socket, (uint16_t)id, ENET_PROTOCOL_COMMAND_VERIFY_CONNECT);
        raw_datagram_send_connect(socket, arena->enet.port, 1);
    }
    assert_true(ENET_NET_TO_HOST_16(reply.verifyConnect.outgoingPeerID) >= 2 * HOST_SLOTS ||
                test_now_ms() - started_ms >= HALF_OPEN_MS);
    enet_socket_destroy(socket);
}

static void a_full_server_says_so(void **state) {
    const Arena *arena = *state;
    RawClient last = arena_player(arena, "last");
    RawClient late = raw_connect(arena->door);
    RawTicket ticket = raw_ticket_for(coffer_dev_secret(), "late", "player");
    assert_false(raw_log_in(&late, &ticket));
    expect_goodbye(&late, COFFER_SERVER_FULL, false);
    raw_free(&late);

    RawClient game = arena_game(arena);
    assert_int_equal(raw_ask(&game, raw_add("last", WOOD, 1)).reason, COFFER_OK);

    raw_free(&last);
    arena_await_log(arena, "last left");
    late = raw_connect(arena->door);
    assert_true(raw_log_in(&late, &ticket));
    raw_free(&late);
    raw_free(&game);
    buffer_free(&ticket.claims);
}

static void a_goodbye_that_is_never_acknowledged_does_not_hold_the_slot(void **state) {
    RawClient deaf = arena_player(*state, "mallory");
    int64_t started_ms = test_now_ms();
    raw_link_send(&deaf.link, slice_of("no tag"));
    enet_host_flush(deaf.link.host);
    ENetProtocol command =
        raw_datagram_await(deaf.link.host->socket, 0, ENET_PROTOCOL_COMMAND_DISCONNECT);
    assert_int_equal(ENET_NET_TO_HOST_32(command.disconnect.data), COFFER_BAD_MESSAGE);
    assert_true(test_now_ms() - started_ms >= CLOSING_MS);
    raw_free(&deaf);
}

// The first link leaves while its requests wait for the rate limit and its answers for the disk.
static void a_reused_slot_inherits_nothing(void **state) {
    const Arena *arena = *state;
    RawClient first = arena_player(arena, "first");
    uint16_t slot = first.link.peer->outgoingPeerID;
    for (size_t i = 0; i < RAW_MAX_UNANSWERED; i++) {
        raw_draft_request(&first, raw_click(0));
        raw_send(&first);
    }
    raw_await_answer(&first);
    enet_peer_disconnect_now(first.link.peer, 0);
    arena_await_log(arena, "first left");

    RawClient heir = raw_connect(arena->door);
    assert_int_equal(heir.link.peer->outgoingPeerID, slot);
    raw_draft_request(&first, raw_click(0));
    raw_seal(&first);
    raw_link_send(&heir.link, buffer_slice(&first.draft));
    expect_bare_disconnect(&heir, COFFER_BAD_MESSAGE);
    assert_int_equal(heir.received_count, 0);
    raw_free(&heir);
    raw_free(&first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_link_that_never_logs_in_is_closed),
        ARENA_TEST_WITH(one_link_too_many_before_login_evicts_the_oldest, "--max-clients=2"),
        ARENA_TEST_WITH(a_full_server_says_so, "--max-clients=2"),
    };
    // WebSocket has its own, among the tests of frames and upgrades.
    const struct CMUnitTest enet_tests[] = {
        ARENA_TEST(a_half_open_slot_is_freed),
        ARENA_TEST_WITH(half_open_slots_give_way_to_newcomers, "--max-clients=2"),
        ARENA_TEST_WITH(a_repeated_connect_costs_nobody_their_slot, "--max-clients=2"),
        ARENA_TEST(a_goodbye_that_is_never_acknowledged_does_not_hold_the_slot),
        ARENA_TEST_WITH(a_reused_slot_inherits_nothing, "--rate-limit=50", "--max-clients=9"),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures +
           (arena_tests_websocket() ? 0 : cmocka_run_group_tests(enet_tests, NULL, NULL));
}
