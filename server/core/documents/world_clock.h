// The clock by which everything ages: piles, keys, rights, sessions and the ledger. It advances
// with the steady clock while the world is served, and is saved with each commit. So neither
// downtime nor a wrong wall clock ends anything. After a crash it goes on from the last commit.
#ifndef COFFER_WORLD_CLOCK_H
#define COFFER_WORLD_CLOCK_H

#include "core.h"

typedef struct {
    int64_t now_ms;
    bool is_running;
    int64_t ahead_of_steady_ms;
} WorldClock;

// Starts the clock at that time, or moves it up to it. It is never set back.
void world_clock_catch_up(Core *core, int64_t clock_ms);
// Saves the time of a world in which nothing else happens.
void world_clock_tick(Core *core);

#endif
