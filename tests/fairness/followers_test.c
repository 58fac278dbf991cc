// One who falls behind another's changes stays connected, and gets the latest state unasked. Each
// test makes more than the 4 MiB of snapshots at which a client counts as not reading.
#include "fixture.h"
#include "greed.h"

// A periodic snapshot would hide one that is owed.
#define QUIET_OPTIONS OPTIONS("--rate-limit=0", "--snapshot-interval=0")

static void await_revision(User *behind, int64_t handle, int64_t revision) {
    for (int64_t started_ms = test_now_ms();
         coffer_inventory_revision(coffer_inventory(behind->client, handle)) != revision;) {
        user_keep_waiting(behind, started_ms, "the latest state");
        user_poll(behind);
        assert_int_equal(behind->drops, 0);
    }
    assert_int_equal(user_succeed(behind, coffer_verify(behind->client))->value, 1);
    assert_int_equal(behind->drops, 0);
}

static void a_follower_that_falls_behind_gets_the_latest_state(void **state) {
    (void)state;
    enum { CHANGES = 512 };
    World *world = world_start(NULL, QUIET_OPTIONS);
    User *game = &world->game;
    User mallory = BELTING.join(world);
    int64_t handle = user_succeed(game, coffer_follow(game->client, coffer_player(GREEDY)))->value;
    assert_int_equal(greed_until_refused(&BELTING, &mallory, CHANGES), CHANGES);

    const CofferInventory *own = coffer_inventory(mallory.client, COFFER_OWN);
    await_revision(game, handle, coffer_inventory_revision(own));
    assert_int_equal(coffer_belt(coffer_inventory(game->client, handle), 0).index,
                     coffer_belt(own, 0).index);
    user_leave(&mallory);
    world_stop(world);
}

static void a_viewer_that_falls_behind_gets_the_latest_state(void **state) {
    (void)state;
    enum { SWORDS = 4096, CHANGES = 128 };
    World *world = world_start(NULL, QUIET_OPTIONS);
    User *game = &world->game;
    CofferOwner armoury = coffer_chest(ARMOURY);
    coffer_create_chest(game->client, ARMOURY, NULL, SWORDS, true);
    coffer_add(game->client, armoury, "sword", SWORDS);
    User alice = world_join(world, "alice");
    int64_t handle = user_succeed(&alice, coffer_open(alice.client, ARMOURY))->value;
    for (int i = 0; i < CHANGES; i++) {
        user_succeed(game, coffer_remove(game->client, armoury, "sword", 1));
    }

    const CofferEvent *saved = user_succeed(game, coffer_inspect(game->client, armoury));
    await_revision(&alice, handle, coffer_inventory_revision(saved->inspected));
    assert_int_equal(coffer_count(coffer_inventory(alice.client, handle),
                                  coffer_find_item(alice.client, "sword")),
                     SWORDS - CHANGES);
    user_leave(&alice);
    world_stop(world);
}

int main(int argc, char **argv) {
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_follower_that_falls_behind_gets_the_latest_state),
        cmocka_unit_test(a_viewer_that_falls_behind_gets_the_latest_state),
    };
    return run_tests_chosen_by(argv, tests, COUNT_OF(tests));
}
