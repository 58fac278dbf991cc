// Piles and unconfirmed events are shared alike. The first quarter is anyone's, up to three
// quarters each player has a share, and the rest is the game's.
#include "filling.h"
#include "fixture.h"
#include "greed.h"
#include "reading.h"

enum { PILES = 65536, PILE_SHARE = PILES / 128, EVENTS = 256, EVENT_SHARE = 16 };

#define PILE_OPTIONS OPTIONS("--rate-limit=0")
#define EVENT_OPTIONS OPTIONS("--rate-limit=0", "--max-events=256")

static void assert_gets_exactly(const Greed *greed, User *player, int64_t count) {
    assert_int_equal(greed_until_refused(greed, player, count + 1), count);
    assert_met_a_limit(player);
}

static void a_player_has_a_share_of_the_piles(void **state) {
    (void)state;
    World *world = world_start(NULL, PILE_OPTIONS);
    User *game = &world->game;
    User mallory = LITTERING.join(world);
    assert_gets_exactly(&LITTERING, &mallory, PILES / 4);
    user_leave(&mallory);

    User alice = world_join(world, "alice");
    int64_t first = user_succeed(&alice, coffer_drop_some(alice.client, coffer_main(0), 1))->value;
    assert_gets_exactly(&LITTERING, &alice, PILE_SHARE - 1);
    char *pile = alloc_printf("pile.%lld", (long long)first);
    user_succeed(&alice, coffer_pick_up(alice.client, pile));
    free(pile);
    assert_gets_exactly(&LITTERING, &alice, 1);
    user_leave(&alice);

    fill_with_piles(world, 1);
    assert_int_equal(read_piles(game).found, PILES / 4 + PILE_SHARE + 1);
    world_stop(world);
}

static void the_last_quarter_of_the_piles_is_the_games(void **state) {
    (void)state;
    World *world = world_start(NULL, PILE_OPTIONS);
    fill_with_piles(world, PILES / 4 * 3 - 1);
    User alice = world_join(world, "alice");
    assert_gets_exactly(&LITTERING, &alice, 1);
    user_leave(&alice);
    fill_with_piles(world, 1);
    world_stop(world);
}

static World *start_with_a_consumer(void) {
    World *world = world_start(NULL, EVENT_OPTIONS);
    user_succeed(&world->game, coffer_listen(world->game.client, "world"));
    return world;
}

static void add_a_note(CofferClient *game, int64_t turn) {
    (void)turn;
    coffer_with_note(game, "loot", strlen("loot"));
    coffer_add(game, coffer_player("alice"), "coin", 1);
}

static const Greed NOTING = {.ask = add_a_note};

static void players_have_shares_of_the_events_and_the_game_has_the_rest(void **state) {
    (void)state;
    World *world = start_with_a_consumer();
    User mallory = WAVING.join(world);
    assert_gets_exactly(&WAVING, &mallory, EVENTS / 4);
    user_leave(&mallory);
    enum { SHARES = EVENTS / 2 / EVENT_SHARE };
    for (int64_t i = 0; i <= SHARES; i++) {
        Name name = name_of_player(i);
        User player = world_join(world, name.text);
        assert_gets_exactly(&WAVING, &player, i < SHARES ? EVENT_SHARE : 0);
        user_leave(&player);
    }

    world_restart(world, EVENT_OPTIONS);
    User latecomer = world_join(world, "latecomer");
    assert_gets_exactly(&WAVING, &latecomer, 0);
    user_leave(&latecomer);
    assert_gets_exactly(&NOTING, &world->game, EVENTS / 4);
    world_stop(world);
}

static void a_share_of_the_events_comes_back_only_as_they_are_confirmed(void **state) {
    (void)state;
    World *world = start_with_a_consumer();
    User *game = &world->game;
    User alice = world_join(world, "alice");
    User mallory = WAVING.join(world);
    assert_int_equal(greed_until_refused(&WAVING, &alice, EVENT_SHARE), EVENT_SHARE);
    assert_gets_exactly(&WAVING, &mallory, EVENTS / 4 - EVENT_SHARE);
    // These keep the first quarter used up, whatever is confirmed below.
    assert_int_equal(greed_until_refused(&NOTING, game, EVENTS / 4), EVENTS / 4);
    user_leave(&mallory);
    user_leave(&alice);

    alice = user_log_in(world->server, "alice", COFFER_PLAYER);
    assert_gets_exactly(&WAVING, &alice, 0);
    user_succeed(game, coffer_confirm(game->client, "world", 3));
    assert_gets_exactly(&WAVING, &alice, 3);
    user_leave(&alice);
    world_stop(world);
}

int main(int argc, char **argv) {
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_has_a_share_of_the_piles),
        cmocka_unit_test(the_last_quarter_of_the_piles_is_the_games),
        cmocka_unit_test(players_have_shares_of_the_events_and_the_game_has_the_rest),
        cmocka_unit_test(a_share_of_the_events_comes_back_only_as_they_are_confirmed),
    };
    return run_tests_chosen_by(argv, tests, COUNT_OF(tests));
}
