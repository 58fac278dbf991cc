// The clean-up after erasing a player who is in every page of a large world's ledger.
#include "cases.h"
#include "database.h"
#include "filling.h"
#include "trial.h"

#include <inttypes.h>
#include <poll.h>

enum { PLAYERS = 100000, RECORDS = 400000, ASKED_AT_ONCE = 200, BETWEEN_LOOKS_MS = 50 };

// One record in a hundred is hers.
static void fill_ledger(User *game) {
    for (int record = 0; record < RECORDS; record++) {
        coffer_add(game->client, coffer_player(record % 100 ? "stayer" : "leaver"), "coin", 1);
        if (record % ASKED_AT_ONCE == 0) {
            user_succeed_in_all(game);
        }
    }
    user_succeed_in_all(game);
}

static void measure_erasure(const char *database, const char *title) {
    World *world = world_start(database, DEFAULT_OPTIONS);
    fill_with_players(world, 0, PLAYERS);
    fill_ledger(&world->game);
    Trial trial = trial_begin(world);
    int64_t started_ms = test_now_ms();
    user_succeed(&world->game, coffer_erase(world->game.client, "leaver"));
    bool is_over = false;
    while (!is_over && test_now_ms() - started_ms < TEST_PATIENCE_MS) {
        poll(NULL, 0, BETWEEN_LOOKS_MS);
        user_poll(&world->game);
        is_over = world_metric(world, "coffer_pending_erasures") == 0;
    }
    trial.has_missed_a_target = !is_over;
    trial_end(&trial, title, "%s %" PRId64 " ms", is_over ? "cleaned up in" : "not over after",
              test_now_ms() - started_ms);
    world_stop(world);
}

void case_erasure(void) {
    measure_erasure(NULL, "An erasure, at 100,000 players and 500,000 records");
}

void case_database_erasure(void) {
    Database database = database_open();
    measure_erasure(database.url, "PostgreSQL: an erasure, at 100,000 players and 500,000 records");
    database_close(&database);
}
