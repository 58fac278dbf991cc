// Support and viewers keep their sessions as the game does, and cannot use up what it needs.
#include "access/rights.h"
#include "asking.h"
#include "cmocka_all.h"
#include "documents/world.h"
#include "sessions/game_sessions.h"
#include "sessions/staff.h"

#include <stdio.h>
#include <string.h>

#define SYNC (&(Section){.type = SECTION_SYNC})

static Host *host;

static int set_up(void **state) {
    (void)state;
    host = open_world();
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    host_destroy(host);
    return 0;
}

static const char *numbered(const char *stem, int number) {
    static char name[32];
    snprintf(name, sizeof name, "%s%d", stem, number);
    return name;
}

// A login with a new session, to which nobody listens.
static LinkId log_in_unheard(const char *name, Role role) {
    Caller caller = {0};
    log_in(host, &caller, name, role);
    seal_stop(&caller.seal);
    return caller.link;
}

static bool resumes(Caller *caller, const char *name, Role role) {
    uint8_t before[SESSION_ID_BYTES];
    memcpy(before, caller->session, sizeof before);
    log_in(host, caller, name, role);
    return caller->link && memcmp(before, caller->session, sizeof before) == 0;
}

static void a_session_outlasts_a_crash_with_its_role(void **state) {
    (void)state;
    Caller *support = &host->callers[1];
    Caller *viewer = &host->callers[2];
    log_in(host, support, "sam", ROLE_SUPPORT);
    log_in(host, viewer, "sam", ROLE_VIEWER);
    assert_int_equal(host->stats.games, 3);
    assert_int_equal(host->stats.players, 0);
    host_crash(host);
    assert_true(resumes(support, "sam", ROLE_SUPPORT));
    assert_true(resumes(viewer, "sam", ROLE_VIEWER));
    assert_false(resumes(support, "sam", ROLE_GAME));
    assert_false(resumes(viewer, "sam", ROLE_SUPPORT));
}

static void a_take_over_ends_only_the_games_sessions(void **state) {
    (void)state;
    const Section *take_over = &(Section){.type = SECTION_TAKE_OVER};
    Caller *support = &host->callers[1];
    Caller *game = &host->callers[2];
    log_in(host, support, "game", ROLE_SUPPORT);
    log_in(host, game, "game", ROLE_GAME);
    assert_int_equal(ask_over_link(host, game, SECTIONS(take_over)), REASON_OK);
    assert_int_equal(game->answer_value, 1);
    assert_int_equal(host->callers[0].link, 0);
    assert_true(resumes(support, "game", ROLE_SUPPORT));

    // One without a link has no session to spare.
    Actor linkless = {"game", ACTOR_GAME};
    assert_int_equal(game_sessions_count_others(host->engine, &linkless), 1);
    game_sessions_end_others(host->engine, &linkless);
    host_run_jobs(host);
    assert_int_equal(game->link, 0);
    assert_int_equal(game_sessions_count_others(host->engine, &linkless), 0);
    assert_int_equal(ask_over_link(host, support, SECTIONS(SYNC)), REASON_OK);
}

static void staff_have_only_some_places(void **state) {
    (void)state;
    LinkId first = log_in_unheard("vic", ROLE_VIEWER);
    for (int i = 0; i < STAFF_CONNECTIONS_OF_A_NAME_MAX; i++) {
        log_in_unheard("vic", ROLE_VIEWER);
    }
    assert_int_equal(host->stats.closes[REASON_SERVER_FULL], 1);
    for (int i = STAFF_CONNECTIONS_OF_A_NAME_MAX; i <= STAFF_CONNECTIONS_MAX; i++) {
        log_in_unheard(numbered("agent", i), ROLE_SUPPORT);
    }
    assert_int_equal(host->stats.closes[REASON_SERVER_FULL], 2);
    assert_int_equal(host->stats.games, 1 + STAFF_CONNECTIONS_MAX);

    log_in_unheard("zone", ROLE_GAME);
    log_in_unheard("bob", ROLE_PLAYER);
    engine_disconnect(host->engine, first);
    log_in_unheard("vic", ROLE_VIEWER);
    assert_int_equal(host->stats.closes[REASON_SERVER_FULL], 2);
}

static void a_name_has_only_so_many_sessions(void **state) {
    (void)state;
    Caller *stayer = &host->callers[1];
    Caller *leaver = &host->callers[2];
    log_in(host, stayer, "vic", ROLE_VIEWER);
    log_in(host, leaver, "vic", ROLE_VIEWER);
    engine_disconnect(host->engine, leaver->link);
    leaver->link = 0;
    host_pass_time(host, 1);
    for (int i = 0; i < 2 * STAFF_SESSIONS_OF_A_NAME_MAX; i++) {
        engine_disconnect(host->engine, log_in_unheard("vic", ROLE_VIEWER));
    }
    assert_int_equal(world_count(host->engine, &GAME_SESSIONS_LIST),
                     1 + STAFF_SESSIONS_OF_A_NAME_MAX);
    assert_true(resumes(stayer, "vic", ROLE_VIEWER));
    assert_false(resumes(leaver, "vic", ROLE_VIEWER));
    assert_true(resumes(&host->callers[0], "game", ROLE_GAME));
}

// Repeats the request, under new keys, until it is refused for a limit. Returns how many succeeded.
static int repeat_to_limit(const char *name, Role role, const char *why, const Section *operation) {
    static int keys;
    for (int count = 0; count < 1000; count++) {
        const Section *key = SECTION_OF(KEY, key, .name = slice_of(numbered("key", keys++)));
        int64_t reason =
            ask_without_link(host, name, role, SECTIONS(WHY(why), key, operation)).reason;
        if (reason) {
            assert_int_equal(reason, REASON_LIMIT_REACHED);
            return count;
        }
    }
    return -1;
}

static void the_last_quarter_of_the_keys_is_the_games(void **state) {
    (void)state;
    host->engine->settings.max_keys = 8;
    assert_int_equal(repeat_to_limit("sam", ROLE_SUPPORT, "gift", GRANT), 6);
    assert_int_equal(repeat_to_limit("shop", ROLE_GAME, "order", GRANT), 2);
}

static void the_last_quarter_of_the_events_is_the_games(void **state) {
    (void)state;
    host->engine->settings.max_events = 16;
    const Section *listen = SECTION_OF(LISTEN, listen, .consumer = slice_of("zone"));
    assert_int_equal(ask_over_link(host, &host->callers[0], SECTIONS(listen)), REASON_OK);
    const Section *spill =
        SECTION_OF(ADD, add, ALL_OF_ANN, SWORD, .count = 9, .excess = EXCESS_SPILLED);
    assert_int_equal(repeat_to_limit("sam", ROLE_SUPPORT, "gift", spill), 12);
    assert_int_equal(repeat_to_limit("shop", ROLE_GAME, "order", spill), 4);
}

static void support_cannot_push_its_records_out_of_the_ledger(void **state) {
    (void)state;
    host->engine->settings.ledger_bytes = INT64_C(2) * 1024 * 1024; // of which 64 KiB are a share
    char why[WHY_BYTES_MAX + 1] = {0};
    memset(why, 'x', WHY_BYTES_MAX);
    assert_in_range(repeat_to_limit("sam", ROLE_SUPPORT, why, KICK), 55, 64);
    assert_in_range(repeat_to_limit("sue", ROLE_SUPPORT, why, KICK), 55, 64);
    assert_int_equal(repeat_to_limit("sam", ROLE_SUPPORT, why, KICK), 0);
    const Section *supply = SECTION_OF(SUPPLY, supply, .item = slice_of("wood"));
    assert_int_equal(ask_without_link(host, "sam", ROLE_SUPPORT, SECTIONS(supply)).reason,
                     REASON_OK);
    host_pass_time(host, 100000);
    assert_in_range(repeat_to_limit("sam", ROLE_SUPPORT, why, KICK), 1, 2);
}

static void staff_follow_fewer_than_the_game(void **state) {
    (void)state;
    enum { MOST = 1024 };
    Caller *viewer = &host->callers[1];
    log_in(host, viewer, "vic", ROLE_VIEWER);
    for (int i = 0; i <= MOST; i++) {
        Slice name = slice_of(numbered("chest", i));
        ask_over_link(host, &host->callers[0],
                      SECTIONS(SECTION_OF(CREATE_CHEST, create_chest, name, .slots = 1)));
        const Section *follow = SECTION_OF(FOLLOW, follow, chest_named(name), .handle = i + 1);
        assert_int_equal(ask_over_link(host, &host->callers[0], SECTIONS(follow)), REASON_OK);
        assert_int_equal(ask_over_link(host, viewer, SECTIONS(follow)),
                         i < MOST ? REASON_OK : REASON_LIMIT_REACHED);
    }
    const Section *again = SECTION_OF(FOLLOW, follow, chest_named(slice_of("chest0")), .handle = 1);
    assert_int_equal(ask_over_link(host, viewer, SECTIONS(again)), REASON_OK);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_session_outlasts_a_crash_with_its_role),
        TEST(a_take_over_ends_only_the_games_sessions),
        TEST(staff_have_only_some_places),
        TEST(a_name_has_only_so_many_sessions),
        TEST(the_last_quarter_of_the_keys_is_the_games),
        TEST(the_last_quarter_of_the_events_is_the_games),
        TEST(support_cannot_push_its_records_out_of_the_ledger),
        TEST(staff_follow_fewer_than_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
