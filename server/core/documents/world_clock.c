#include "world_clock.h"

#include "state.h"

enum {
    IDLE_SAVE_MS = 5000,
    WALL_JUMP_MS_MIN = 1000, // far above any gradual correction between two readings
};

static void log_wall_jump(const Core *core, Now now) {
    int64_t jump_ms =
        (now.unix_ms - core->now.unix_ms) - (now.steady_us - core->now.steady_us) / 1000;
    if (llabs(jump_ms) >= WALL_JUMP_MS_MIN) {
        core_log(core, LOG_WARNING,
                 "the wall clock jumped %s by %.0f s; only tickets and the dates on records "
                 "and letters follow it",
                 jump_ms > 0 ? "ahead" : "back", (double)llabs(jump_ms) / 1000);
    }
}

void core_set_time(Core *core, Now now) {
    REQUIRE(now.steady_us >= core->now.steady_us);
    log_wall_jump(core, now);
    core->now = now;
    if (core->clock.is_running) {
        core->clock.now_ms = now.steady_us / 1000 + core->clock.ahead_of_steady_ms;
    }
}

void world_clock_catch_up(Core *core, int64_t clock_ms) {
    WorldClock *clock = &core->clock;
    clock->now_ms = MAX_OF(clock->now_ms, clock_ms);
    clock->ahead_of_steady_ms = clock->now_ms - core->now.steady_us / 1000;
    clock->is_running = true;
}

void world_clock_tick(Core *core) {
    if (core->clock.now_ms - core->world.counters.clock_ms >= IDLE_SAVE_MS) {
        world_save_counters(core);
    }
}
