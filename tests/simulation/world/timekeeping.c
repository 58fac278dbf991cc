#include "timekeeping.h"

void clock_restart(ExpectedClock *clock, World *world) {
    world->coverage->seen[SEEN_CLOCK_SET_BACK] += clock->saved_ms < clock->now_ms;
    *clock = (ExpectedClock){clock->saved_ms, .saved_ms = clock->saved_ms};
}

void clock_advance(ExpectedClock *clock, const World *world) {
    if (clock->is_running) {
        clock->now_ms += world->now_ms - clock->steady_ms;
    }
    clock->steady_ms = world->now_ms;
}

static bool saves_only_the_world(const StoreJob *job) {
    Reader patches = reader_of(buffer_slice(&job->input));
    for (Patch patch; patch_next(&patches, &patch);) {
        if (!slice_is(patch.key, "world")) {
            return false;
        }
    }
    return true;
}

void clock_note_submitted(ExpectedClock *clock, World *world, const StoreJob *job) {
    if (job->kind != JOB_COMMIT) {
        return;
    }
    CHECK("clock", job->clock_ms == clock->now_ms, "it reads %" PRId64 ", not %" PRId64,
          job->clock_ms, clock->now_ms);
    clock->saving_ms = clock->now_ms;
    world->coverage->seen[SEEN_IDLE_COMMIT] +=
        clock->now_ms - clock->saved_ms >= UNSAVED_MS_MAX && saves_only_the_world(job);
}

// A core's first job is the load of the world.
void clock_note_done(ExpectedClock *clock, const StoreJob *job) {
    clock->is_running = true;
    if (job->kind == JOB_COMMIT) {
        clock->saved_ms = clock->saving_ms;
    }
}

void clock_check_idle(const ExpectedClock *clock) {
    CHECK("clock", clock->ticked_ms - clock->saved_ms < UNSAVED_MS_MAX,
          "it has not been saved since %" PRId64, clock->saved_ms);
}

void clock_check_stopped(const ExpectedClock *clock) {
    CHECK("clock", clock->saved_ms >= clock->stopped_ms, "a clean stop does not save it");
}
