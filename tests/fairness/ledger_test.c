// A player who has written their share of the ledger is slowed, and nobody's history gives way.
#include "fixture.h"
#include "greed.h"
#include "reading.h"

// The share is then the least there is: 64 KiB at once, and 16 bytes a second. A shuffle's record
// has about 2 KiB, so the shuffles would fill this ledger twice.
#define SMALL_LEDGER "--ledger-size=262144"
enum { SHUFFLES = 250 };

// Mallory's requests that wait hold up no other player's, so alice's serve as a clock: she plays on
// until so many of hers in a row have run without one of his.
static void await_standstill(User *mallory, User *alice) {
    enum { IN_A_ROW = 40 };
    for (int in_a_row = 0; in_a_row < IN_A_ROW;) {
        size_t pending = coffer_pending(mallory->client);
        user_succeed(alice, coffer_discard_some(alice->client, coffer_main(0), 1));
        user_poll(mallory);
        in_a_row = coffer_pending(mallory->client) == pending ? in_a_row + 1 : 0;
    }
}

static void assert_is_slowed(World *world, User *mallory, int64_t shuffles) {
    User alice = world_join(world, "alice");
    greed_send(&SHUFFLING, mallory, shuffles);
    await_standstill(mallory, &alice);
    assert_in_range(coffer_pending(mallory->client), shuffles / 2, shuffles);
    assert_int_equal(mallory->refusals + mallory->drops, 0);
    user_leave(&alice);
}

static void shuffling_does_not_bury_a_theft(void **state) {
    (void)state;
    World *world = world_start(NULL, OPTIONS("--rate-limit=0", SMALL_LEDGER));
    User *game = &world->game;
    coffer_create_chest(game->client, "vault", NULL, 1, true);
    coffer_add(game->client, coffer_chest("vault"), "coin", 500);
    User mallory = SHUFFLING.join(world);
    int64_t vault = user_succeed(&mallory, coffer_open(mallory.client, "vault"))->value;
    user_succeed(&mallory, coffer_take_all(mallory.client, vault));
    user_succeed(&mallory, coffer_discard(mallory.client, coffer_main(49)));
    assert_is_slowed(world, &mallory, SHUFFLES);
    CofferSearch theft = {.by = GREEDY, .owner = coffer_chest("vault")};
    assert_int_equal(read_history(game, theft).found, 1);
    user_leave(&mallory);
    world_stop(world);
}

// An opening makes no record, so it is answered even now.
static User come_back(World *world) {
    User mallory = user_log_in(world->server, GREEDY, COFFER_PLAYER);
    user_succeed(&mallory, coffer_open(mallory.client, ARMOURY));
    return mallory;
}

static void a_spent_share_outlasts_a_logout_and_a_restart(void **state) {
    (void)state;
    enum { WITHIN_A_FRESH_SHARE = 10 };
    World *world = world_start(NULL, OPTIONS("--rate-limit=0", SMALL_LEDGER));
    User mallory = SHUFFLING.join(world);
    assert_is_slowed(world, &mallory, SHUFFLES);
    user_leave(&mallory);

    mallory = come_back(world);
    assert_is_slowed(world, &mallory, WITHIN_A_FRESH_SHARE);
    user_leave(&mallory);

    world_restart(world, OPTIONS("--rate-limit=0", SMALL_LEDGER));
    mallory = come_back(world);
    assert_is_slowed(world, &mallory, WITHIN_A_FRESH_SHARE);
    user_leave(&mallory);
    world_stop(world);
}

// With this age the share is 64 KiB at once and 256 KiB a second, which the shuffles exceed.
static void requests_that_waited_for_the_share_all_run(void **state) {
    (void)state;
    enum { FEW_SHUFFLES = 100 };
    World *world =
        world_start(NULL, OPTIONS("--rate-limit=0", "--ledger-size=2097152", "--ledger-age=1"));
    User mallory = SHUFFLING.join(world);
    assert_int_equal(greed_until_refused(&SHUFFLING, &mallory, FEW_SHUFFLES), FEW_SHUFFLES);
    assert_int_equal(mallory.drops, 0);
    user_leave(&mallory);
    world_stop(world);
}

int main(int argc, char **argv) {
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shuffling_does_not_bury_a_theft),
        cmocka_unit_test(a_spent_share_outlasts_a_logout_and_a_restart),
        cmocka_unit_test(requests_that_waited_for_the_share_all_run),
    };
    return run_tests_chosen_by(argv, tests, COUNT_OF(tests));
}
