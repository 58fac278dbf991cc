// The game's reads and imports cost what they ask for, and saving goes on beside them.
#include "filling.h"
#include "fixture.h"
#include "reading.h"

// Each has a record and a document. Without an index, a query gets through 8,192 records.
enum { PILES = 20000 };

static void assert_found_directly(Reading reading, int64_t records) {
    assert_int_equal(reading.found, records);
    assert_in_range(reading.queries, 1, 2);
}

static void history_passes_over_the_records_of_others(void **state) {
    (void)state;
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    User *game = &world->game;
    User alice = world_join(world, "alice");
    int64_t wand = coffer_confirmed(alice.client, coffer_main(1)).serial;
    fill_with_piles(world, PILES);
    user_succeed(&alice, coffer_discard(alice.client, coffer_main(1)));
    assert_found_directly(read_history(game, (CofferSearch){.owner = coffer_player("alice")}), 3);
    assert_found_directly(read_history(game, (CofferSearch){.item = "wand"}), 2);
    assert_found_directly(read_history(game, (CofferSearch){.by = "alice"}), 1);
    assert_found_directly(read_trace(game, wand), 2);
    assert_found_directly(read_history(game, (CofferSearch){.owner = coffer_player("nobody")}), 0);
    user_leave(&alice);
    world_stop(world);
}

// A server that saves nothing while it counts can answer only the first click before the count.
static bool clicks_overtake_a_recount(User *game, User *player) {
    enum { CLICKS = 4 };
    CofferRequest recount = coffer_recount(game->client, "coin");
    user_poll(game);
    for (int i = 0; i < CLICKS; i++) {
        user_succeed(player, coffer_click(player->client, coffer_main(1)));
    }
    user_poll(game);
    if (coffer_pending(game->client) == 0) {
        return false;
    }
    user_succeed(game, recount);
    return true;
}

// One slow sync of the disk loses a race, so it may take several.
static void saving_goes_on_during_a_recount(void **state) {
    (void)state;
    World *world = world_start(NULL, OPTIONS("--rate-limit=0"));
    User *game = &world->game;
    fill_with_piles(world, PILES);
    User alice = world_join(world, "alice");
    for (int64_t started_ms = test_now_ms(); !clicks_overtake_a_recount(game, &alice);) {
        assert_int_equal(game->refusals, 0);
        test_keep_waiting(started_ms, "clicks to overtake a recount");
    }
    user_leave(&alice);
    world_stop(world);
}

static void assert_coins(User *game, int64_t coins) {
    assert_int_equal(user_succeed(game, coffer_supply(game->client, "coin"))->value, coins);
    assert_int_equal(user_succeed(game, coffer_recount(game->client, "coin"))->value, coins);
}

static void the_running_supply_is_what_a_recount_finds(void **state) {
    (void)state;
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    User *game = &world->game;
    assert_coins(game, 0);
    coffer_add(game->client, coffer_player("alice"), "coin", 100);
    coffer_add(game->client, coffer_player("bob"), "coin", 20);
    coffer_make_pile(game->client, "coin", 3, 0, true);
    coffer_mail_new(game->client, "alice", NULL, "coin", 4000);
    assert_coins(game, 4123);

    coffer_dry_run(game->client);
    coffer_add(game->client, coffer_player("alice"), "coin", 50000);
    coffer_transfer(game->client, coffer_all_of(coffer_chest("pile.1")),
                    coffer_all_of(coffer_player("alice")));
    coffer_erase(game->client, "bob");
    assert_coins(game, 4103);

    char *one_coin = import_with_junk(1);
    coffer_import(game->client, coffer_player("alice"), one_coin, strlen(one_coin));
    free(one_coin);
    assert_coins(game, 4001);
    world_restart(world, DEFAULT_OPTIONS);
    assert_coins(game, 4001);
    world_stop(world);
}

static CofferReason import_zeros(User *game, size_t zeros) {
    char *text = import_with_junk(zeros);
    CofferRequest request = coffer_import(game->client, coffer_player("alice"), text, strlen(text));
    free(text);
    return user_reason(game, request);
}

static void an_import_has_at_most_500000_values(void **state) {
    (void)state;
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    assert_int_equal(import_zeros(&world->game, 500001), COFFER_BAD_IMPORT);
    assert_string_not_equal(world->game.detail, "");
    assert_int_equal(import_zeros(&world->game, 499900), COFFER_OK);
    world_stop(world);
}

int main(int argc, char **argv) {
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(history_passes_over_the_records_of_others),
        cmocka_unit_test(saving_goes_on_during_a_recount),
        cmocka_unit_test(the_running_supply_is_what_a_recount_finds),
        cmocka_unit_test(an_import_has_at_most_500000_values),
    };
    return run_tests_chosen_by(argv, tests, COUNT_OF(tests));
}
