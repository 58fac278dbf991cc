// Clients that send too fast or read too slowly. Times are checked from below only, which a busy
// machine cannot upset.
#include "arena.h"

#include <stdio.h>

enum {
    RATE = 100,
    LARGEST_CHEST_SLOTS = 4096,
    LARGEST_CHEST_BYTES = LARGEST_CHEST_SLOTS * 20,
    UNREAD_BYTES_MAX = 4 * 1024 * 1024,
};
#define RATE_OPTION "--rate-limit=100"

static void send_clicks(RawClient *player, uint16_t slot, size_t count) {
    for (size_t i = 0; i < count; i++) {
        raw_draft_request(player, raw_click(slot));
        raw_send(player);
    }
    raw_link_flush(&player->link);
}

static void expect_last_answers(RawClient *player, size_t count, CofferReason reason) {
    for (size_t left = count; left-- > 0;) {
        RawAnswer answer = raw_await_answer(player);
        assert_int_equal(answer.sequence, player->sequence - left);
        assert_int_equal(answer.reason, reason);
    }
}

// A second's worth runs at once, and the last request runs before it is paid for.
static int64_t least_ms_for(int64_t requests) {
    return (requests - RATE - 1) * 1000 / RATE;
}

static void a_burst_is_slowed_and_answered_in_order(void **state) {
    RawClient player = arena_player(*state, "mallory");
    int64_t started_ms = test_now_ms();
    send_clicks(&player, 0, RAW_MAX_UNANSWERED);
    arena_await_service(*state);
    expect_last_answers(&player, RAW_MAX_UNANSWERED, COFFER_OK);
    assert_true(test_now_ms() - started_ms >= least_ms_for(RAW_MAX_UNANSWERED));
    raw_free(&player);
}

static void a_new_login_brings_no_new_allowance(void **state) {
    enum { LOGINS = 2 };
    int64_t started_ms = test_now_ms();
    for (size_t i = 0; i < LOGINS; i++) {
        RawClient player = arena_player(*state, "mallory");
        send_clicks(&player, 0, RATE);
        expect_last_answers(&player, RATE, COFFER_OK);
        raw_free(&player);
    }
    assert_true(test_now_ms() - started_ms >= least_ms_for(LOGINS * RATE));
}

static void a_flood_is_dropped_and_may_resume(void **state) {
    RawClient flooder = arena_player(*state, "mallory");
    send_clicks(&flooder, 0, 8 * RAW_MAX_UNANSWERED);
    expect_goodbye(&flooder, COFFER_FLOODING, false);

    RawClient calmer = arena_resume(*state, "mallory", &flooder);
    assert_int_equal(raw_ask(&calmer, raw_click(0)).reason, COFFER_OK);
    raw_free(&calmer);
    raw_free(&flooder);
}

// Too few to be dropped for their number.
static void a_flood_of_large_messages_is_dropped(void **state) {
    RawClient flooder = arena_player(*state, "mallory");
    for (size_t i = 0; i < RAW_MAX_UNANSWERED; i++) {
        raw_draft_request(&flooder, raw_click(0));
        raw_pad_draft(&flooder, RAW_MAX_MESSAGE_BYTES);
        raw_send(&flooder);
    }
    expect_goodbye(&flooder, COFFER_FLOODING, false);
    raw_free(&flooder);
}

static void fetching_the_same_bytes_again_brings_nothing(void **state) {
    RawClient player = arena_player(*state, "mallory");
    for (size_t i = 0; i < RAW_MAX_UNANSWERED; i++) {
        raw_draft_fetch(&player, 0);
        raw_send(&player);
    }
    uint64_t received_before = player.received_count;
    assert_int_equal(raw_ask(&player, raw_sync()).reason, COFFER_OK);
    assert_int_equal(player.received_count, received_before + 1);
    raw_free(&player);
}

static RawClient view_largest_chest(const Arena *arena, RawClient *game) {
    RawOperation fill = raw_add("hoard", SWORD, LARGEST_CHEST_SLOTS);
    fill.fields[0].number = RAW_CHEST_KIND;
    assert_int_equal(raw_ask(game, raw_create_public_chest("hoard", LARGEST_CHEST_SLOTS)).reason,
                     COFFER_OK);
    assert_int_equal(raw_ask(game, fill).reason, COFFER_OK);
    RawClient viewer = arena_player(arena, "mallory");
    assert_int_equal(raw_ask(&viewer, raw_open("hoard")).reason, COFFER_OK);
    assert_true(viewer.link.received.size > LARGEST_CHEST_BYTES);
    return viewer;
}

// Each refusal brings the whole chest. Were all sent at once, the link would end as `not_reading`.
static void a_client_that_falls_behind_is_made_to_wait(void **state) {
    enum { REFUSALS = 3 * UNREAD_BYTES_MAX / LARGEST_CHEST_BYTES / 2 };
    RawClient game = arena_game(*state);
    RawClient viewer = view_largest_chest(*state, &game);
    send_clicks(&viewer, MAIN_SLOTS, REFUSALS);
    arena_await_service(*state);
    expect_last_answers(&viewer, REFUSALS, COFFER_NO_SUCH_SLOT);
    raw_free(&viewer);
    raw_free(&game);
}

// Whether anyone is listed as online after the bystander.
static bool is_viewer_online(RawClient *game) {
    enum { ANSWER_BYTES = 24 };
    raw_ask(game, (RawOperation){195, {{RAW_OPTIONAL_NAME, .text = "m"}}});
    return game->link.received.size > RAW_SECTION_HEADER_BYTES + ANSWER_BYTES;
}

// Each step changes the chest, and so sends all of it to its viewer.
static void change_hoard(RawClient *game, unsigned step) {
    RawOperation set_slot = {136,
                             {{RAW_FLAG, RAW_CHEST_KIND},
                              RAW_NAMED("hoard"),
                              {RAW_OPTIONAL_NAME},
                              {RAW_SLOT, 0},
                              {RAW_ITEM, WOOD},
                              {RAW_COUNT_OR_ZERO, 1 + step % 2},
                              RAW_NO_TAGS}};
    assert_int_equal(raw_ask(game, set_slot).reason, COFFER_OK);
}

static void a_client_that_stops_reading_misses_only_outdated_snapshots(void **state) {
    enum { CHANGES = 2 * UNREAD_BYTES_MAX / LARGEST_CHEST_BYTES, UNREAD_SNAPSHOTS_MAX = 6 };
    RawClient game = arena_game(*state);
    RawClient viewer = view_largest_chest(*state, &game);
    uint64_t received_before = viewer.received_count;
    for (unsigned step = 0; step < CHANGES; step++) {
        change_hoard(&game, step);
    }
    assert_true(is_viewer_online(&game));
    assert_int_equal(raw_ask(&viewer, raw_click(0)).reason, COFFER_OK);
    assert_in_range(viewer.received_count - received_before, 2, UNREAD_SNAPSHOTS_MAX + 1);
    raw_free(&viewer);
    raw_free(&game);
}

// Were the chest sent with each answer, the follower's requests would soon wait for it to read.
static void a_game_that_is_behind_on_what_it_follows_is_still_served(void **state) {
    enum { ADDS = 2 * UNREAD_BYTES_MAX / LARGEST_CHEST_BYTES, FOLLOW = 198, STONE = 4 };
    RawClient game = arena_game(*state);
    RawClient viewer = view_largest_chest(*state, &game);
    RawClient follower = arena_game(*state);
    RawOperation follow = {FOLLOW,
                           {{RAW_FLAG, RAW_CHEST_KIND}, RAW_NAMED("hoard"), {RAW_NUMBER, 1}}};
    assert_int_equal(raw_ask(&follower, follow).reason, COFFER_OK);
    uint64_t stone = raw_ask(&game, raw_recount("stone")).value;
    for (unsigned step = 1; step <= ADDS; step++) {
        change_hoard(&game, step);
        raw_draft_request(&follower, raw_add("mallory", STONE, 1));
        raw_send(&follower);
        raw_link_flush(&follower.link);
        for (int64_t started_ms = test_now_ms();
             raw_ask(&game, raw_recount("stone")).value < stone + step;) {
            test_keep_waiting(started_ms, "the follower's add");
        }
    }
    expect_last_answers(&follower, ADDS, COFFER_OK);
    raw_free(&follower);
    raw_free(&viewer);
    raw_free(&game);
}

// Gives long flags and takes them again. Unlike a snapshot, no list of them replaces an earlier
// one.
static void change_flags(RawClient *game, unsigned step) {
    enum { FLAGS = 2000, ALLOW_FLAG = 156, REVOKE_FLAG = 157 };
    char flag[64];
    snprintf(flag, sizeof flag, "%048u", step % FLAGS);
    RawOperation allow = {
        ALLOW_FLAG, {RAW_NAMED("mallory"), RAW_NAMED(flag), {RAW_COUNT_OR_ZERO, 0}, {RAW_FLAG, 0}}};
    RawOperation revoke = {REVOKE_FLAG, {RAW_NAMED("mallory"), RAW_NAMED(flag)}};
    assert_int_equal(raw_ask(game, step / FLAGS % 2 ? revoke : allow).reason, COFFER_OK);
}

static void a_client_that_stops_reading_is_dropped(void **state) {
    RawClient game = arena_game(*state);
    RawClient viewer = view_largest_chest(*state, &game);
    int64_t started_ms = test_now_ms();
    for (unsigned step = 0; is_viewer_online(&game); step++) {
        change_flags(&game, step);
        test_keep_waiting(started_ms, "the viewer to be dropped");
    }
    arena_await_log(*state, "mallory left: not_reading");

    RawClient awake = arena_resume(*state, "mallory", &viewer);
    assert_int_equal(raw_ask(&awake, raw_open("hoard")).reason, COFFER_OK);
    raw_free(&awake);
    raw_free(&viewer);
    raw_free(&game);
}

// More is on its way than ENet sends at once, and a plain disconnect would drop the rest.
static void the_goodbye_and_all_before_it_outrun_the_disconnect(void **state) {
    enum { CHANGES = 3 };
    RawClient game = arena_game(*state);
    RawClient viewer = view_largest_chest(*state, &game);
    uint64_t received_before = viewer.received_count;
    for (unsigned i = 0; i < CHANGES; i++) {
        change_hoard(&game, i);
    }
    assert_int_equal(raw_ask(&game, (RawOperation){137, {RAW_NAMED("mallory")}}).reason, COFFER_OK);
    expect_goodbye(&viewer, COFFER_KICKED, true);
    assert_int_equal(viewer.received_count, received_before + CHANGES + 1);
    raw_free(&viewer);
    raw_free(&game);
}

// Left to itself, ENet gives up on a silent peer after about 5 s.
static void a_player_may_be_silent_through_a_loading_screen(void **state) {
    enum { SILENCE_MS = 8000 };
    RawClient player = arena_player(*state, "mallory");
    for (int64_t until_ms = test_now_ms() + SILENCE_MS; test_now_ms() < until_ms;) {
        arena_await_service(*state);
    }
    assert_int_equal(raw_ask(&player, raw_click(0)).reason, COFFER_OK);
    raw_free(&player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST_WITH(a_burst_is_slowed_and_answered_in_order, RATE_OPTION),
        ARENA_TEST_WITH(a_new_login_brings_no_new_allowance, RATE_OPTION),
        ARENA_TEST_WITH(a_flood_is_dropped_and_may_resume, RATE_OPTION),
        ARENA_TEST_WITH(a_flood_of_large_messages_is_dropped, "--rate-limit=5"),
        ARENA_TEST_WITH(fetching_the_same_bytes_again_brings_nothing, "--snapshot-interval=0"),
        ARENA_TEST(a_client_that_falls_behind_is_made_to_wait),
        ARENA_TEST_WITH(a_client_that_stops_reading_misses_only_outdated_snapshots,
                        "--snapshot-interval=0"),
        ARENA_TEST(a_game_that_is_behind_on_what_it_follows_is_still_served),
        ARENA_TEST_WITH(a_client_that_stops_reading_is_dropped, "--snapshot-interval=0"),
        ARENA_TEST_WITH(the_goodbye_and_all_before_it_outrun_the_disconnect,
                        "--snapshot-interval=0"),
        ARENA_TEST(a_player_may_be_silent_through_a_loading_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
