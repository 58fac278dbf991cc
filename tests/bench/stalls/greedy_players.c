// One greedy player of each kind, on SQLite, under the default rate limit.
#include "cases.h"
#include "reading.h"
#include "trial.h"

#include <inttypes.h>

static void measure(const Greed *greed, const char *title) {
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    user_succeed(&world->game, coffer_add(world->game.client, coffer_player(VICTIM), "coin", 1));
    User player = greed->join(world);
    Trial trial = trial_begin(world);
    int64_t done = trial_be_greedy(&trial, greed, &player);
    trial_end(&trial, title, "%" PRId64 " succeeded", done);
    user_leave(&player);
    world_stop(world);
}

void case_hauling(void) {
    measure(&HAULING, "Take all and deposit all, over 1,500 stacks");
}

void case_belting(void) {
    measure(&BELTING, "Setting the belt among 700 swords, followed by the game");
}

void case_writing(void) {
    measure(&WRITING, "Letters to one player");
}

// Under the rate limit it takes minutes to reach a quota, so the player gets there without one.
static void measure_at_the_quota(World *world, const Greed *greed, const char *title) {
    enum { BEYOND_ANY_QUOTA = 200000 };
    User player = greed->join(world);
    int64_t taken = greed_until_refused(greed, &player, BEYOND_ANY_QUOTA);
    user_leave(&player);
    world_restart(world, DEFAULT_OPTIONS);
    player = user_log_in(world->server, GREEDY, COFFER_PLAYER);
    Trial trial = trial_begin(world);
    taken += trial_be_greedy(&trial, greed, &player);
    trial_end(&trial, title, "refused after %" PRId64, taken);
    user_leave(&player);
    world_stop(world);
}

void case_littering(void) {
    World *world = world_start(NULL, OPTIONS("--rate-limit=0"));
    measure_at_the_quota(world, &LITTERING, "Dropping single coins");
}

void case_waving(void) {
    World *world = world_start(NULL, OPTIONS("--rate-limit=0"));
    User analytics = user_log_in(world->server, "analytics", COFFER_GAME);
    user_succeed(&analytics, coffer_listen(analytics.client, "analytics"));
    user_leave(&analytics);
    measure_at_the_quota(world, &WAVING, "Using a wand, while a consumer is away");
}

// The default ledger would take 40 minutes to fill.
void case_shuffling(void) {
    World *world = world_start(NULL, OPTIONS("--ledger-size=524288"));
    user_succeed(&world->game, coffer_add(world->game.client, coffer_player(VICTIM), "coin", 1));
    User player = SHUFFLING.join(world);
    Trial trial = trial_begin(world);
    int64_t done = trial_be_greedy(&trial, &SHUFFLING, &player);
    bool is_kept = has_a_record(&world->game, VICTIM);
    trial.has_missed_a_target = !is_kept;
    trial_end(&trial, "49 swords in and out of a chest, with a ledger of 512 KiB",
              "%" PRId64 " succeeded; another's record is %s", done, is_kept ? "kept" : "gone");
    user_leave(&player);
    world_stop(world);
}

void case_pestering(void) {
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    User victim = world_join(world, VICTIM);
    User player = PESTERING.join(world);
    Trial trial = trial_begin(world);
    trial_be_greedy(&trial, &PESTERING, &player);
    user_succeed(&victim, coffer_sync(victim.client));
    trial_end(&trial, "Asking to trade, and cancelling", "%" PRId64 " prompts",
              victim.trade_prompts);
    user_leave(&victim);
    user_leave(&player);
    world_stop(world);
}

// The player has much to be sent at each login, and does not wait out libcoffer's pauses.
void case_logins(void) {
    enum { GIVE_UP_MS = 50 };
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    User player = HAULING.join(world);
    Trial trial = trial_begin(world);
    int64_t logins = 0;
    while (trial_has_time_left(&trial)) {
        user_leave(&player);
        player = user_connect(world->server, GREEDY, COFFER_PLAYER);
        for (int64_t started_ms = test_now_ms();
             coffer_state(player.client) != COFFER_READY && test_now_ms() - started_ms < GIVE_UP_MS;
             user_poll(&player)) {
            user_keep_waiting(&player, started_ms, "a login");
        }
        logins += coffer_state(player.client) == COFFER_READY;
        user_poll(&world->game);
    }
    trial_end(&trial, "Logging in over and over, with 1,500 stacks", "%" PRId64 " got in", logins);
    user_leave(&player);
    world_stop(world);
}
