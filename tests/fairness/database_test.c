// A node on PostgreSQL keeps its lease and its clients through much reading. The database is
// further away here than in any real deployment, so that a few hundred round trips outlast a lease.
#include "bystander.h"
#include "database.h"
#include "filling.h"
#include "fixture.h"
#include "reading.h"
#include "stampede.h"

enum { FAR_MS = 30 };

static void assert_nobody_was_harmed(World *world, Bystander *bystander) {
    BystanderReport report = bystander_stop(bystander);
    assert_false(world_has_lost_its_lease(world));
    assert_int_equal(report.drops + report.refusals, 0);
    user_poll(&world->game);
    assert_int_equal(world->game.drops, 0);
}

static void stop_both(World *world, Database *database) {
    relay_set_round_trip(database->relay, 0);
    world_stop(world);
    database_close(database);
}

static void saving_goes_on_while_a_read_hangs(void **state) {
    (void)state;
    Database database = database_open();
    World *world = world_start(database.url, DEFAULT_OPTIONS);
    User *game = &world->game;
    User alice = world_join(world, "alice");
    user_succeed(game, coffer_recount(game->client, "wand"));

    relay_hold_readers(database.relay, true);
    CofferRequest recount = coffer_recount(game->client, "wand");
    user_poll(game);
    for (int i = 0; i < 20; i++) {
        user_succeed(&alice, coffer_click(alice.client, coffer_main(1)));
    }
    user_poll(game);
    assert_int_equal(coffer_pending(game->client), 1);
    relay_hold_readers(database.relay, false);
    assert_int_equal(user_succeed(game, recount)->value, 1);
    user_leave(&alice);
    stop_both(world, &database);
}

typedef CofferRequest Query(CofferClient *game);

static CofferRequest ask_for_supply(CofferClient *game) {
    return coffer_supply(game, "coin");
}

static CofferRequest ask_for_piles(CofferClient *game) {
    return coffer_list_chests(game, "pile.", NULL);
}

// The least of several tries, since a node also reads for its own upkeep.
static int64_t bytes_read_for(Query *query, World *world, const Database *database) {
    int64_t least = INT64_MAX;
    for (int i = 0; i < 8; i++) {
        int64_t before = relay_reply_bytes(database->relay);
        user_succeed(&world->game, query(world->game.client));
        int64_t bytes = relay_reply_bytes(database->relay) - before;
        least = MIN_OF(least, bytes);
    }
    return least;
}

static void supply_and_a_page_of_chests_read_no_more_in_a_larger_world(void **state) {
    (void)state;
    enum { FEW_PILES = 300, SLACK_BYTES = 1024 };
    Database database = database_open();
    World *world = world_start(database.url, DEFAULT_OPTIONS);
    fill_with_piles(world, FEW_PILES);
    int64_t supply = bytes_read_for(ask_for_supply, world, &database);
    int64_t page = bytes_read_for(ask_for_piles, world, &database);
    fill_with_piles(world, 9 * FEW_PILES);
    assert_in_range(bytes_read_for(ask_for_supply, world, &database), 0, 2 * supply + SLACK_BYTES);
    assert_in_range(bytes_read_for(ask_for_piles, world, &database), 0, 2 * page + SLACK_BYTES);
    stop_both(world, &database);
}

static void the_lease_holds_while_many_records_come_of_age(void **state) {
    (void)state;
    enum { PLAYERS = 1000 };
    Database database = database_open();
    World *world = world_start(database.url, DEFAULT_OPTIONS);
    fill_with_players(world, 0, PLAYERS);
    user_succeed(&world->game, coffer_add(world->game.client, coffer_player("last"), "coin", 1));
    relay_set_round_trip(database.relay, FAR_MS);
    world_restart(world, OPTIONS("--ledger-age=1"));
    Bystander *bystander = bystander_start(world);
    for (int64_t started_ms = test_now_ms();
         world->game.drops == 0 && has_a_record(&world->game, "last");) {
        test_keep_waiting(started_ms, "the last record to be folded");
    }
    assert_nobody_was_harmed(world, bystander);
    stop_both(world, &database);
}

static void the_lease_holds_while_many_log_in(void **state) {
    (void)state;
    enum { PLAYERS = 1000 };
    Database database = database_open();
    World *world = world_start(database.url, DEFAULT_OPTIONS);
    Bystander *bystander = bystander_start(world);
    relay_set_round_trip(database.relay, FAR_MS);
    Stampede report = stampede(world, PLAYERS);
    stampede_leave(&report);
    assert_nobody_was_harmed(world, bystander);
    assert_int_equal(report.got_in, PLAYERS);
    assert_int_equal(report.drops, 0);
    stop_both(world, &database);
}

static void a_batch_too_large_to_commit_drops_nobody(void **state) {
    (void)state;
    enum { CHESTS = 128 };
    Database database = database_open();
    World *world = world_start(database.url, DEFAULT_OPTIONS);
    User *game = &world->game;
    make_large_chests(game, CHESTS);
    Bystander *bystander = bystander_start(world);
    user_answer(game, ask_to_fill_large_chests(game, CHESTS));
    assert_nobody_was_harmed(world, bystander);
    assert_met_a_limit(game);
    stop_both(world, &database);
}

// Keeps one add under way, and returns whether another has succeeded.
static bool keep_adding(User *game) {
    int64_t successes = game->successes;
    if (coffer_pending(game->client) == 0) {
        coffer_add(game->client, coffer_player("alice"), "coin", 1);
    }
    user_poll(game);
    assert_string_equal(coffer_reason_name(game->refusal), "ok");
    return game->successes > successes;
}

// No world ever stops asking, so without a queue two of them could pass the player to and fro.
static void worlds_that_want_one_offline_player_take_turns(void **state) {
    (void)state;
    enum { WORLDS = 4, HAND_OVERS = 12 };
    static const char *const NAMES[WORLDS] = {"north", "east", "south", "west"};
    Database database = database_open();
    World *worlds[WORLDS];
    for (size_t i = 0; i < WORLDS; i++) {
        worlds[i] = world_start(database.url, OPTIONS("--world", NAMES[i]));
    }
    size_t holder = WORLDS;
    int64_t started_ms = test_now_ms();
    for (int hand_overs = 0; hand_overs < HAND_OVERS; test_keep_waiting(started_ms, "the adds")) {
        for (size_t i = 0; i < WORLDS; i++) {
            if (keep_adding(&worlds[i]->game) && holder != i) {
                holder = i;
                hand_overs++;
            }
        }
    }
    int64_t coins = 0;
    for (size_t i = 0; i < WORLDS; i++) {
        user_succeed_in_all(&worlds[i]->game);
        coins += worlds[i]->game.successes;
    }
    User *game = &worlds[0]->game;
    assert_int_equal(user_succeed(game, coffer_supply(game->client, "coin"))->value, coins);
    for (size_t i = 0; i < WORLDS; i++) {
        world_stop(worlds[i]);
    }
    database_close(&database);
}

int main(int argc, char **argv) {
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_goes_on_while_a_read_hangs),
        cmocka_unit_test(supply_and_a_page_of_chests_read_no_more_in_a_larger_world),
        cmocka_unit_test(the_lease_holds_while_many_records_come_of_age),
        cmocka_unit_test(the_lease_holds_while_many_log_in),
        cmocka_unit_test(a_batch_too_large_to_commit_drops_nobody),
        cmocka_unit_test(worlds_that_want_one_offline_player_take_turns),
    };
    return run_tests_chosen_by(argv, tests, COUNT_OF(tests));
}
