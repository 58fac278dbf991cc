// Tells clients the world clock, by which they draw progress and freshness. A client counts on by
// itself from what it was last told, so it is told again only when that would go wrong. A server
// for tests also lets the game move the clock ahead.
#include "clock/requests.h"
#include "dispatch/request.h"
#include "documents/schedule.h"
#include "documents/timers.h"
#include "documents/world_clock.h"
#include "replication/replica.h"

enum {
    JUMP_MS_MIN = 100,
    REFRESH_MS = 60000, // two machines' clocks drift apart by some milliseconds in that time
};

// A reading of the clock, from which somebody counts on.
typedef struct {
    bool is_taken;
    bool is_paused;
    int64_t clock_ms;
    int64_t steady_ms;
} Reading;

// A connection's is what it was told. The engine's is from when all were last marked.
static const AttachmentType READING = {sizeof(Reading)};

static Reading take_reading(const Engine *engine) {
    return (Reading){true, engine->clock.is_paused, engine->clock.now_ms, engine_steady_ms(engine)};
}

static bool still_holds(const Engine *engine, const Reading *reading) {
    int64_t counted_ms = reading->is_paused ? 0 : engine_steady_ms(engine) - reading->steady_ms;
    return reading->is_taken && reading->is_paused == engine->clock.is_paused &&
           llabs(engine->clock.now_ms - reading->clock_ms - counted_ms) < JUMP_MS_MIN;
}

static void put_clock_if_due(Connection *connection, Buffer *update) {
    const Engine *engine = connection->engine;
    if (connection->stage != STAGE_JOINED) {
        return;
    }
    Reading *told = attachment_get(&connection->attachments, &READING);
    bool is_old = update->size && engine_steady_ms(engine) - told->steady_ms >= REFRESH_MS;
    if (is_old || !still_holds(engine, told)) {
        *told = take_reading(engine);
        WIRE_PUT(update, CLOCK, clock, .now_ms = told->clock_ms, .paused = told->is_paused);
    }
}

static void mark_all_after_a_change(Engine *engine) {
    Reading *last = attachment_get(&engine->attachments, &READING);
    if (still_holds(engine, last)) {
        return;
    }
    *last = take_reading(engine);
    MAP_EACH (entry, *connections_all(engine)) {
        Connection *connection = map_value(entry);
        if (connection->stage == STAGE_JOINED) {
            replica_mark(connection);
        }
    }
}

static Reason await_all_that_is_due(Request *request) {
    Engine *engine = request->engine;
    LoadSet behind = {0};
    MAP_EACH (entry, *cache_entries(engine)) {
        Owner *owner = owner_of(map_value(entry));
        if (owner && owner->cached.state == CACHED_READY) {
            load_set_add(&behind, owner_await_catching_up(engine, NULL, owner), &owner->cached);
        }
    }
    Reason reason = load_set_await(engine, &behind, request_waiter(request));
    if (reason) {
        return reason;
    }
    // Timers fire at a tick, and that is also when a request that nobody will wake is tried again.
    return timers_are_due(engine) ? STILL_WAITING : REASON_OK;
}

static void move_clock(Request *request, const Effect *effect) {
    Engine *engine = request->engine;
    world_clock_catch_up(engine, engine->clock.now_ms + effect->operation.advance.seconds * 1000);
    mark_all_after_a_change(engine);
}

Reason handle_advance(Request *request) {
    if (!request->engine->settings.has_test_clock) {
        return request_refuse(request, REASON_NOT_ALLOWED, "the server has no --test-clock");
    }
    Reason reason = await_all_that_is_due(request);
    if (reason) {
        return reason;
    }
    return request_later(request, (Effect){move_clock});
}

const Feature CLOCK_FEATURE = {
    .requests = CLOCK_REQUESTS,
    .tick = mark_all_after_a_change,
    .put_update = put_clock_if_due,
};
