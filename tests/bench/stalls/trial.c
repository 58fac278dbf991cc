#include "trial.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>

enum { TICK_MS = 50, IN_FLIGHT = 200, WORST_CLICK_US = 100000, TIMES_THE_QUIET_WORST = 5 };

static int64_t length_ms;

void trials_set_length(int64_t seconds) {
    length_ms = seconds * 1000;
}

bool trial_has_time_left(const Trial *trial) {
    return test_now_ms() - trial->started_ms < length_ms;
}

static void begin_disturbance(Trial *trial) {
    trial->earlier_game_drops = trial->world->game.drops;
    trial->bystander = bystander_start(trial->world);
    trial->started_ms = test_now_ms();
}

Trial trial_begin(World *world) {
    Trial trial = {world, bystander_start(world), .started_ms = test_now_ms()};
    while (trial_has_time_left(&trial)) {
        user_poll(&world->game);
        poll(NULL, 0, TICK_MS);
    }
    trial.quiet_worst_us = bystander_stop(trial.bystander).worst_click_us;
    begin_disturbance(&trial);
    return trial;
}

void trial_go_on(Trial *trial) {
    trial->has_missed_a_target = false;
    begin_disturbance(trial);
}

void trial_restart(Trial *trial, const char *const *options) {
    bystander_stop(trial->bystander);
    world_restart(trial->world, options);
    begin_disturbance(trial);
}

int64_t trial_be_greedy(const Trial *trial, const Greed *greed, User *player) {
    int64_t successes = player->successes;
    int64_t turn = 0;
    for (int64_t tick_ms = test_now_ms(); trial_has_time_left(trial);) {
        while (coffer_pending(player->client) < IN_FLIGHT) {
            greed->ask(player->client, turn++);
        }
        user_poll(player);
        // The game reads its connection 20 times a second, as many real ones do.
        if (test_now_ms() - tick_ms >= TICK_MS) {
            tick_ms = test_now_ms();
            user_poll(&trial->world->game);
        }
        poll(&(struct pollfd){(int)coffer_socket(player->client), POLLIN, 0}, 1, 1);
    }
    return player->successes - successes;
}

static int64_t count_refusals_of_others(World *world) {
    User *game = &world->game;
    coffer_add(game->client, coffer_player(VICTIM), "coin", 1);
    coffer_allow_flag(game->client, "mail", "latecomer", 0);
    User player = world_join(world, "latecomer");
    greed_send(&LITTERING, &player, 1);
    greed_send(&WAVING, &player, 1);
    greed_send(&WRITING, &player, 1);
    user_await_pending(&player, 0);
    user_leave(&player);
    CofferReason loot = user_reason(game, coffer_make_pile(game->client, "coin", 1, 0, true));
    return player.refusals + (loot != COFFER_OK);
}

void trial_end(Trial *trial, const char *title, const char *remark, ...) {
    BystanderReport report = bystander_stop(trial->bystander);
    int64_t refusals = report.refusals + count_refusals_of_others(trial->world);
    int64_t drops = report.drops + trial->world->game.drops - trial->earlier_game_drops;
    int64_t target_us = MAX_OF(WORST_CLICK_US, TIMES_THE_QUIET_WORST * trial->quiet_worst_us);
    bool is_met = report.worst_click_us <= target_us && drops == 0 && refusals == 0 &&
                  !trial->has_missed_a_target;
    printf("| %s | %.1f | %.1f | %" PRId64 " | %" PRId64 " | %s | ", title,
           (double)report.worst_click_us / 1000, (double)trial->quiet_worst_us / 1000, drops,
           refusals, is_met ? "met" : "**missed**");
    va_list arguments;
    va_start(arguments, remark);
    vprintf(remark, arguments);
    va_end(arguments);
    puts(" |");
}
