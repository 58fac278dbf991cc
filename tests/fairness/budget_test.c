// Heavy requests cost their player more than light ones, and keep nobody else waiting.
#include "fixture.h"
#include "greed.h"
#include "reading.h"

#include <signal.h>

// Counted as requests, the hauls would all be within the first second's allowance, and the clicks
// would take half a second more.
static void heavy_requests_use_up_the_allowance_sooner(void **state) {
    (void)state;
    enum { HAULS = 20, CLICKS = 30 };
    World *world = world_start(NULL, OPTIONS("--rate-limit=20", "--ledger-size=0"));
    User mallory = HAULING.join(world);
    User alice = world_join(world, "alice");
    greed_send(&HAULING, &mallory, HAULS);
    for (int i = 0; i < CLICKS; i++) {
        coffer_click(alice.client, coffer_main(0));
    }
    for (int64_t started_ms = test_now_ms(); alice.successes < CLICKS;) {
        user_poll(&mallory);
        user_poll(&alice);
        test_keep_waiting(started_ms, "the clicks");
    }
    Reading hauls = read_history(&world->game, (CofferSearch){.by = GREEDY});
    assert_in_range(hauls.found, 0, HAULS / 2);
    assert_int_equal(mallory.refusals + mallory.drops, 0);
    user_leave(&mallory);
    user_leave(&alice);
    world_stop(world);
}

enum { HEAVY_REQUESTS = 12 };

// The server is frozen while all ask, so it finds alice's request behind the heavy ones, however
// fast the machine is. The ledger then tells in which order they ran.
static void assert_served_in_turn(World *world, const Greed *greed, User *heavy, const char *name) {
    User alice = world_join(world, "alice");
    assert_int_equal(kill(world->server->process, SIGSTOP), 0);
    greed_send(greed, heavy, HEAVY_REQUESTS);
    coffer_discard_some(alice.client, coffer_main(0), 1);
    user_poll(&alice);
    assert_int_equal(kill(world->server->process, SIGCONT), 0);
    user_succeed_in_all(heavy);
    user_succeed_in_all(&alice);

    Reading hers = read_history(&world->game, (CofferSearch){.by = "alice"});
    assert_int_equal(hers.found, 1);
    CofferSearch after_hers = {
        .since_ms = hers.last_record.unix_ms, .after = hers.last_record.number, .by = name};
    assert_in_range(read_history(&world->game, after_hers).found, HEAVY_REQUESTS / 2,
                    HEAVY_REQUESTS);
    user_leave(&alice);
}

static void a_heavy_player_is_served_in_turn(void **state) {
    (void)state;
    World *world = world_start(NULL, OPTIONS("--rate-limit=0"));
    User mallory = HAULING.join(world);
    assert_served_in_turn(world, &HAULING, &mallory, GREEDY);
    user_leave(&mallory);
    world_stop(world);
}

static void make_or_clear_swords(CofferClient *game, int64_t turn) {
    if (turn % 2 == 0) {
        coffer_add(game, coffer_chest(ARMOURY), "sword", HAULED_SWORDS);
    } else {
        coffer_clear(game, coffer_all_of(coffer_chest(ARMOURY)));
    }
}

static void a_heavy_game_is_served_in_turn(void **state) {
    (void)state;
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    User *game = &world->game;
    user_succeed(game, coffer_create_chest(game->client, ARMOURY, NULL, HAULED_SWORDS, false));
    assert_served_in_turn(world, &(Greed){.ask = make_or_clear_swords}, game, "game");
    world_stop(world);
}

int main(int argc, char **argv) {
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heavy_requests_use_up_the_allowance_sooner),
        cmocka_unit_test(a_heavy_player_is_served_in_turn),
        cmocka_unit_test(a_heavy_game_is_served_in_turn),
    };
    return run_tests_chosen_by(argv, tests, COUNT_OF(tests));
}
