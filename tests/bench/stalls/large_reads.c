// The game reads a large world, or imports a large text, again and again. All of it is on SQLite.
#include "cases.h"
#include "clock/clock.h"
#include "filling.h"
#include "random.h"
#include "reading.h"
#include "trial.h"

#include <signal.h>

enum { FEW_PLAYERS = 30000, MANY_PLAYERS = 300000, FEW_PILES = 3000, MANY_PILES = 30000 };

// How much more a read may cost in a world ten times as large; for a list, that is for each entry.
static const double RATIO_MAX = 1.5;

typedef void Read(User *game);

static int compare_times(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

// Repeats it for the trial's length.
static double median_ms(const Trial *trial, Read *read) {
    LIST(int64_t) times_us = {0};
    do {
        int64_t started_us = steady_us();
        read(&trial->world->game);
        LIST_ADD(times_us, steady_us() - started_us);
    } while (trial_has_time_left(trial));
    qsort(times_us.at, times_us.count, sizeof(int64_t), compare_times);
    int64_t median_us = times_us.at[times_us.count / 2];
    free(times_us.at);
    return (double)median_us / 1000;
}

static double measure(World *world, Read *read, const char *title) {
    Trial trial = trial_begin(world);
    double each_ms = median_ms(&trial, read);
    trial_end(&trial, title, "%.2f ms each", each_ms);
    return each_ms;
}

static void measure_against(World *world, Read *read, const char *title, double smaller_ms,
                            double ratio_max) {
    Trial trial = trial_begin(world);
    double each_ms = median_ms(&trial, read);
    trial.has_missed_a_target = each_ms > ratio_max * smaller_ms;
    trial_end(&trial, title, "%.2f ms each: %.2f x, against at most %.1f x", each_ms,
              each_ms / smaller_ms, ratio_max);
}

static void read_supply(User *game) {
    user_succeed(game, coffer_supply(game->client, "coin"));
}

static void read_recount(User *game) {
    user_succeed(game, coffer_recount(game->client, "coin"));
}

// It is another player's each time, so that no cache has it ready.
static void read_a_history(User *game, int64_t players) {
    static uint64_t random;
    Name name = name_of_player(random_below(&random, (uint64_t)players));
    REQUIRE(has_a_record(game, name.text));
}

static void read_a_history_among_few(User *game) {
    read_a_history(game, FEW_PLAYERS);
}

static void read_a_history_among_many(User *game) {
    read_a_history(game, MANY_PLAYERS);
}

void case_large_world(void) {
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    fill_with_players(world, 0, FEW_PLAYERS);
    double supply_ms = measure(world, read_supply, "`supply`, at 30,000 players");
    double history_ms =
        measure(world, read_a_history_among_few, "One player's history, at 30,000 players");
    fill_with_players(world, FEW_PLAYERS, MANY_PLAYERS);
    measure_against(world, read_supply, "`supply`, at 300,000 players", supply_ms, RATIO_MAX);
    measure_against(world, read_a_history_among_many, "One player's history, at 300,000 players",
                    history_ms, RATIO_MAX);
    measure(world, read_recount, "A recount, at 300,000 players");
    test_server_end(world->server, SIGKILL); // which spares the audit, and its long wait
    world_stop(world);
}

static void list_piles(User *game) {
    REQUIRE(read_piles(game).found >= FEW_PILES);
}

void case_piles(void) {
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    fill_with_piles(world, FEW_PILES);
    double few_ms = measure(world, list_piles, "Listing 3,000 piles");
    fill_with_piles(world, MANY_PILES - FEW_PILES);
    measure_against(world, list_piles, "Listing 30,000 piles", few_ms,
                    RATIO_MAX * MANY_PILES / FEW_PILES);
    world_stop(world);
}

enum { RIGHTS = 100000 };

static void list_rights(User *game) {
    REQUIRE(read_rights(game, GUILD_CHEST).found == RIGHTS);
}

void case_rights(void) {
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    fill_with_rights(world, RIGHTS);
    measure(world, list_rights, "Listing 100,000 rights");
    world_stop(world);
}

void case_import(void) {
    enum { BYTES = 15 << 20, BYTES_OF_A_ZERO = 2 };
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    User *game = &world->game;
    char *junk = import_with_junk(BYTES / BYTES_OF_A_ZERO);
    Trial trial = trial_begin(world);
    CofferReason reason = COFFER_OK;
    do {
        reason = user_reason(
            game, coffer_import(game->client, coffer_player("alice"), junk, strlen(junk)));
    } while (trial_has_time_left(&trial));
    trial_end(&trial, "Importing 15 MiB of junk", "answered %s", coffer_reason_name(reason));
    free(junk);
    world_stop(world);
}
