// What the world clock must read, worked out from when the server runs and which commits are saved.
// The server's own reading is only ever compared with this.
#ifndef COFFER_SIM_TIMEKEEPING_H
#define COFFER_SIM_TIMEKEEPING_H

#include "store/store.h"
#include "world.h"

// How much of its time an idle world may lose in a crash.
enum { UNSAVED_MS_MAX = 5000 };

typedef struct {
    int64_t now_ms;
    bool is_running;
    int64_t steady_ms;  // when it was last advanced
    int64_t saving_ms;  // these are what it read at the commit that is under way,
    int64_t saved_ms;   // at the last one that is on the disk,
    int64_t ticked_ms;  // at the server's last tick,
    int64_t stopped_ms; // and when the server was told to stop
} ExpectedClock;

// For a new core. It stands still until that has loaded the world.
void clock_restart(ExpectedClock *clock, World *world);
void clock_advance(ExpectedClock *clock, const World *world);
void clock_note_submitted(ExpectedClock *clock, World *world, const StoreJob *job);
// The disk has run the job.
void clock_note_done(ExpectedClock *clock, const StoreJob *job);

// The first is for a server that serves and has nothing left to save.
void clock_check_idle(const ExpectedClock *clock);
void clock_check_stopped(const ExpectedClock *clock);

#endif
