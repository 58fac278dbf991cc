// What a stranger can do below the protocol, with ENet's own datagrams.
#include "arena.h"
#include "raw_datagram.h"

#include <string.h>

enum { UDP_BYTES_MAX = 65507 };

// Its welcome also shows that the server has read all that the link sent before.
static void expect_login_works(RawClient *client) {
    RawTicket ticket = raw_ticket_for(coffer_dev_secret(), "game", "game");
    assert_true(raw_log_in(client, &ticket));
    buffer_free(&ticket.claims);
}

static void stray_datagrams_of_any_size_are_ignored(void **state) {
    const Arena *arena = *state;
    const size_t sizes[] = {0, 1, 2, 3, 4, 5, 47, 4096, 4097, UDP_BYTES_MAX};
    // As a header, these name the well-behaved player's slot, one in the middle, and none.
    const uint8_t fillings[] = {0x00, 0x82, 0x88, 0xFF};
    static uint8_t bytes[UDP_BYTES_MAX];
    RawClient player = arena_player(arena, "mallory");
    for (size_t i = 0; i < COUNT_OF(fillings) * COUNT_OF(sizes); i++) {
        memset(bytes, fillings[i / COUNT_OF(sizes)], sizeof bytes);
        raw_datagram_send(player.link.host->socket, arena->enet.port,
                          (Slice){bytes, sizes[i % COUNT_OF(sizes)]});
        assert_int_equal(raw_ask(&player, raw_sync()).reason, COFFER_OK);
    }
    raw_free(&player);
}

enum { FULL_BYTES = 1172 }; // of a fragment, at the MTU that the server grants

// The last fragment of a message that has so many full ones before it.
static RawFragment last_fragment(uint32_t full_ones) {
    return (RawFragment){.count = full_ones + 1,
                         .number = full_ones,
                         .total_size = full_ones * FULL_BYTES + 1,
                         .offset = full_ones * FULL_BYTES,
                         .bytes = slice_of("x")};
}

static void a_fragment_that_declares_too_much_ends_the_link(void **state) {
    const Arena *arena = *state;
    const RawFragment fragments[] = {
        last_fragment(RAW_MAX_MESSAGE_BYTES / FULL_BYTES + 1),
        {.total_size = RAW_MAX_MESSAGE_BYTES + 1, .count = 12},
        {.total_size = ENET_HOST_DEFAULT_MAXIMUM_PACKET_SIZE, .count = 2},
        {.total_size = UINT32_MAX, .count = 2},
        // ENet would keep a bit for each, and not count those bytes.
        {.total_size = RAW_MAX_MESSAGE_BYTES, .count = ENET_PROTOCOL_MAXIMUM_FRAGMENT_COUNT},
    };
    Buffer commands = {0};
    for (size_t i = 0; i < COUNT_OF(fragments); i++) {
        RawClient stranger = raw_connect(arena->door);
        RawFragment fragment = fragments[i];
        fragment.start = 1;
        fragment.bytes = slice_of("x");
        raw_put_fragment(&commands, fragment);
        raw_datagram_inject(&stranger.link, &commands);
        expect_bare_disconnect(&stranger, COFFER_BAD_MESSAGE);
        raw_free(&stranger);
    }
    buffer_free(&commands);
}

// Each stranger begins 1,000 messages of nearly the largest size, 465 MiB among them, and finishes
// none.
static void begin_many_messages(const Arena *arena, unsigned per_datagram, bool is_unreliable) {
    enum { STRANGERS = 32, MESSAGES = 1000, FIRST_START = 10 };
    RawClient strangers[STRANGERS];
    Buffer commands = {0};
    for (size_t i = 0; i < STRANGERS; i++) {
        strangers[i] = raw_connect(arena->door);
        for (unsigned n = 1; n <= MESSAGES; n++) {
            RawFragment fragment = last_fragment(RAW_MAX_MESSAGE_BYTES / FULL_BYTES);
            fragment.start = (uint16_t)(FIRST_START + n);
            fragment.is_unreliable = is_unreliable;
            raw_put_fragment(&commands, fragment);
            if (n % per_datagram == 0) {
                raw_datagram_inject(&strangers[i].link, &commands);
            }
        }
        expect_login_works(&strangers[i]);
    }
    arena_await_service(arena); // which notes the memory while they all hold theirs
    for (size_t i = 0; i < STRANGERS; i++) {
        raw_free(&strangers[i]);
    }
    buffer_free(&commands);
}

static void unfinished_messages_take_little_memory(void **state) {
    begin_many_messages(*state, 4, false);
}

static void unfinished_messages_in_one_datagram_take_little_memory(void **state) {
    begin_many_messages(*state, 125, false);
}

static void unfinished_unreliable_messages_take_little_memory(void **state) {
    begin_many_messages(*state, 125, true);
}

// Old memory would show through the hole, and the answer to a login would tell of it. Each fragment
// is wrong in one way, and alone would never make a whole message.
static void a_fragment_that_could_leave_a_hole_ends_the_link(void **state) {
    enum { START = 10, TOTAL = FULL_BYTES + 2 };
    const Arena *arena = *state;
    const RawFragment fragments[] = {
        {.count = 2, .number = 0, .offset = 0, .bytes = slice_of("short")},
        {.count = 2, .number = 1, .offset = FULL_BYTES, .bytes = slice_of("x")},
        {.count = 2, .number = 1, .offset = FULL_BYTES + 1, .bytes = slice_of("x")},
        {.count = 2, .number = 0, .offset = FULL_BYTES, .bytes = slice_of("xx")},
        {.count = 3, .number = 1, .offset = FULL_BYTES, .bytes = slice_of("xx")},
    };
    Buffer commands = {0};
    for (size_t i = 0; i < COUNT_OF(fragments); i++) {
        RawClient stranger = raw_connect(arena->door);
        RawFragment fragment = fragments[i];
        fragment.start = START;
        fragment.total_size = TOTAL;
        raw_put_fragment(&commands, fragment);
        raw_datagram_inject(&stranger.link, &commands);
        expect_bare_disconnect(&stranger, COFFER_BAD_MESSAGE);
        raw_free(&stranger);
    }
    buffer_free(&commands);
}

// Had the server read one of them, its wrong tag would have ended the link.
static void packets_that_are_not_reliable_are_dropped(void **state) {
    const uint32_t kinds[] = {0, ENET_PACKET_FLAG_UNSEQUENCED};
    RawClient player = arena_player(*state, "mallory");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        raw_link_send_as(&player.link, slice_of("long enough to hold a tag"), kinds[i]);
        enet_host_flush(player.link.host);
        assert_int_equal(raw_ask(&player, raw_sync()).reason, COFFER_OK);
    }
    raw_free(&player);
}

// Left to itself, ENet tells every peer its bandwidth once a second while others come and go.
static void joins_and_leaves_cost_other_peers_nothing(void **state) {
    enum { UNTOLD = 1000000000 };
    const Arena *arena = *state;
    RawClient watcher = arena_game(arena);
    watcher.link.peer->outgoingBandwidth = UNTOLD;
    int64_t until_ms = test_now_ms() + 2 * ENET_HOST_BANDWIDTH_THROTTLE_INTERVAL;
    while (test_now_ms() < until_ms) {
        RawClient visitor = raw_connect(arena->door);
        raw_free(&visitor);
        arena_await_service(arena);
        assert_int_equal(raw_ask(&watcher, raw_sync()).reason, COFFER_OK);
    }
    assert_int_equal(watcher.link.peer->outgoingBandwidth, UNTOLD);
    raw_free(&watcher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(stray_datagrams_of_any_size_are_ignored),
        ARENA_TEST(a_fragment_that_declares_too_much_ends_the_link),
        ARENA_TEST(unfinished_messages_take_little_memory),
        ARENA_TEST(unfinished_messages_in_one_datagram_take_little_memory),
        ARENA_TEST(unfinished_unreliable_messages_take_little_memory),
        ARENA_TEST(a_fragment_that_could_leave_a_hole_ends_the_link),
        ARENA_TEST(packets_that_are_not_reliable_are_dropped),
        ARENA_TEST(joins_and_leaves_cost_other_peers_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
