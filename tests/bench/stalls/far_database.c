// A node whose PostgreSQL is 2 ms away, for a round trip.
#include "cases.h"
#include "database.h"
#include "filling.h"
#include "reading.h"
#include "stampede.h"
#include "trial.h"

#include <inttypes.h>
#include <poll.h>

enum { ROUND_TRIP_MS = 2 };

static World *start_far_from(const Database *database) {
    relay_set_round_trip(database->relay, ROUND_TRIP_MS);
    return world_start(database->url, DEFAULT_OPTIONS);
}

// Also judges the trial by it.
static const char *fate_of_the_lease(Trial *trial) {
    bool is_lost = world_has_lost_its_lease(trial->world);
    trial->has_missed_a_target |= is_lost;
    return is_lost ? "the lease was lost" : "the lease held";
}

void case_far_hauling(void) {
    Database database = database_open();
    World *world = start_far_from(&database);
    User player = HAULING.join(world);
    Trial trial = trial_begin(world);
    int64_t done = trial_be_greedy(&trial, &HAULING, &player);
    trial_end(&trial, "PostgreSQL: take all and deposit all, over 1,500 stacks",
              "%" PRId64 " succeeded; %s", done, fate_of_the_lease(&trial));
    user_leave(&player);
    world_stop(world);
    database_close(&database);
}

// An age of one second stands for the 30 days. The quiet is measured before the restart that sets
// it, since folding begins at once.
void case_far_ageing(void) {
    enum { PLAYERS = 5000, BETWEEN_LOOKS_MS = 100 };
    Database database = database_open();
    World *world = start_far_from(&database);
    fill_with_players(world, 0, PLAYERS);
    user_succeed(&world->game, coffer_add(world->game.client, coffer_player("last"), "coin", 1));
    Trial trial = trial_begin(world);
    trial_restart(&trial, OPTIONS("--ledger-age=1"));
    while (world->game.drops == 0 && has_a_record(&world->game, "last") &&
           test_now_ms() - trial.started_ms < TEST_PATIENCE_MS) {
        poll(NULL, 0, BETWEEN_LOOKS_MS);
    }
    int64_t passed_ms = test_now_ms() - trial.started_ms;
    trial.has_missed_a_target = has_a_record(&world->game, "last");
    const char *outcome = trial.has_missed_a_target ? "not folded after" : "folded in";
    trial_end(&trial, "PostgreSQL: 5,000 players' records come of age", "%s %" PRId64 " ms; %s",
              outcome, passed_ms, fate_of_the_lease(&trial));
    world_stop(world);
    database_close(&database);
}

void case_far_batch(void) {
    enum { CHESTS = 128 };
    Database database = database_open();
    World *world = start_far_from(&database);
    User *game = &world->game;
    make_large_chests(game, CHESTS);
    Trial trial = trial_begin(world);
    CofferReason reason = COFFER_OK;
    do {
        reason = user_reason(game, ask_to_fill_large_chests(game, CHESTS));
    } while (trial_has_time_left(&trial));
    trial_end(&trial, "PostgreSQL: one batch fills 128 chests of 4,096 slots", "answered %s; %s",
              coffer_reason_name(reason), fate_of_the_lease(&trial));
    world_stop(world);
    database_close(&database);
}

void case_far_stampede(void) {
    enum { PLAYERS = 10000 };
    Database database = database_open();
    World *world = start_far_from(&database);
    Trial trial = trial_begin(world);
    Stampede report = stampede(world, PLAYERS);
    trial.has_missed_a_target = report.got_in < PLAYERS || report.drops > 0;
    trial_end(&trial, "PostgreSQL: 10,000 logins at once",
              "%" PRId64 " were in after %" PRId64 " ms, with %" PRId64 " links lost; %s",
              report.got_in, report.milliseconds, report.drops, fate_of_the_lease(&trial));
    trial_go_on(&trial);
    stampede_leave(&report);
    user_succeed(&world->game, coffer_sync(world->game.client));
    trial_end(&trial, "PostgreSQL: those 10,000 log out at once", "%s", fate_of_the_lease(&trial));
    world_stop(world);
    database_close(&database);
}
