// What every layer of the engine is given. A layer's own state is only named here, so no layer
// below it can look inside.
#ifndef COFFER_CONTEXT_H
#define COFFER_CONTEXT_H

#include "common/attachments.h"
#include "common/feature.h"
#include "common/work.h"

// See documents/world_clock.h.
typedef struct {
    int64_t now_ms;
    bool is_running; // since the world was loaded
    bool is_paused;
    int64_t ahead_of_steady_ms;
} WorldClock;

struct Engine {
    EngineHost host;
    EngineSettings settings;
    Features features;
    EngineState state;
    bool has_refused_catalog; // at the start, which is why it has failed
    Now now;
    WorldClock clock;
    Work work;
    Catalog *catalog;

    // The parts that every request needs are one step away. All other state is attached.
    struct Commits *commits;
    struct Cache *cache;
    struct World *world;
    struct Transaction *transaction;
    struct Connections *connections;
    struct Publisher *publisher;
    const RequestHandler *handlers[SECTION_TYPES];
    FeatureIndex feature_index;
    Attachments attachments;
};

// For pacing work and retries, which go on while the world clock is paused.
static inline int64_t engine_steady_ms(const Engine *engine) {
    return engine->now.steady_us / 1000;
}

PRINTF_LIKE(3) void engine_log(const Engine *engine, LogLevel level, const char *format, ...);

#endif
