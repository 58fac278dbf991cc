#include "documents/world_clock.h"

#include "documents/world.h"

enum {
    IDLE_SAVE_MS = 5000,
    WALL_JUMP_MS_MIN = 1000, // far above any gradual correction between two readings
};

static void log_wall_jump(const Engine *engine, Now now) {
    int64_t jump_ms =
        (now.unix_ms - engine->now.unix_ms) - (now.steady_us - engine->now.steady_us) / 1000;
    if (llabs(jump_ms) >= WALL_JUMP_MS_MIN) {
        engine_log(engine, LOG_WARNING,
                   "the wall clock jumped %s by %.0f s; only tickets and the dates on records "
                   "and letters follow it",
                   jump_ms > 0 ? "ahead" : "back", (double)llabs(jump_ms) / 1000);
    }
}

void world_clock_set_time(Engine *engine, Now now) {
    REQUIRE(now.steady_us >= engine->now.steady_us);
    log_wall_jump(engine, now);
    engine->now = now;
    WorldClock *clock = &engine->clock;
    if (clock->is_paused) {
        clock->ahead_of_steady_ms = clock->now_ms - engine_steady_ms(engine);
    } else if (clock->is_running) {
        clock->now_ms = engine_steady_ms(engine) + clock->ahead_of_steady_ms;
    }
}

void world_clock_catch_up(Engine *engine, int64_t clock_ms) {
    WorldClock *clock = &engine->clock;
    clock->now_ms = MAX_OF(clock->now_ms, clock_ms);
    clock->ahead_of_steady_ms = clock->now_ms - engine_steady_ms(engine);
    clock->is_running = true;
}

void world_clock_tick(Engine *engine) {
    if (engine->clock.now_ms - engine->world->counters.clock_ms >= IDLE_SAVE_MS) {
        world_save_counters(engine);
    }
}

int64_t world_clock_seconds_until(const Engine *engine, int64_t ends_at_ms) {
    if (ends_at_ms < 0 || ends_at_ms == INT64_MAX) {
        return 0;
    }
    int64_t seconds = (ends_at_ms - engine->clock.now_ms + 999) / 1000;
    return MIN_OF(MAX_OF(seconds, 1), UINT32_MAX);
}
