// One row of the table: how a bystander and the game fare in quiet, and then in a disturbance.
#ifndef COFFER_TRIAL_H
#define COFFER_TRIAL_H

#include "bystander.h"
#include "greed.h"

typedef struct {
    World *world;
    Bystander *bystander;
    int64_t quiet_worst_us;
    int64_t started_ms; // of the disturbance
    int64_t earlier_game_drops;
    bool has_missed_a_target; // one of the case's own
} Trial;

// How long the quiet lasts, and a disturbance that could go on for ever.
void trials_set_length(int64_t seconds);

// Measures the quiet, and leaves the bystander clicking.
Trial trial_begin(World *world);
// Starts the server again with these options, and the disturbance's time with it.
void trial_restart(Trial *trial, const char *const *options);
bool trial_has_time_left(const Trial *trial);
// Asks as fast as the server answers, for the trial's length. Returns how many requests succeeded.
int64_t trial_be_greedy(const Trial *trial, const Greed *greed, User *player);
// Tries whether others can still drop, use and mail, and the game make loot. Prints the row.
PRINTF_LIKE(3) void trial_end(Trial *trial, const char *title, const char *remark, ...);

// After trial_end: begins another disturbance, to be held against the same quiet.
void trial_go_on(Trial *trial);

#endif
