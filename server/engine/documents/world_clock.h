// The clock by which everything ages: timers, keys, rights, sessions and the ledger. It advances
// with the steady clock while the world is served and not paused, and is saved with each commit. So
// neither downtime nor a wrong wall clock ends anything. After a crash it goes on from the last
// commit.
#ifndef COFFER_WORLD_CLOCK_H
#define COFFER_WORLD_CLOCK_H

#include "common/context.h"

void world_clock_set_time(Engine *engine, Now now);
// Starts the clock at that time, or moves it up to it. It is never set back.
void world_clock_catch_up(Engine *engine, int64_t clock_ms);
// Saves the time of a world in which nothing else happens.
void world_clock_tick(Engine *engine);
// Rounded up, and at least 1, as a list gives them. 0 for a time that is negative, or never.
int64_t world_clock_seconds_until(const Engine *engine, int64_t ends_at_ms);

#endif
