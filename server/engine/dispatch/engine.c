// An engine's life. It starts by reading the world's document and saving it again, which shows that
// the store works. It fails for good when a commit fails.
#include "dispatch/engine.h"

#include "dispatch/calls.h"
#include "dispatch/catching_up.h"
#include "dispatch/inbox.h"
#include "dispatch/keys.h"
#include "dispatch/layers.h"
#include "dispatch/timer_requests.h"
#include "dispatch/turns.h"
#include "documents/commits.h"
#include "documents/damage.h"
#include "documents/documents.h"
#include "documents/former_items.h"
#include "documents/holds.h"
#include "documents/outlines.h"
#include "documents/timers.h"
#include "documents/world_clock.h"
#include "replication/events.h"
#include "replication/publish.h"
#include "sessions/login.h"
#include "sessions/tickets.h"
#include "transaction/transaction.h"

const Feature DISPATCH_LAYER = {
    .documents = (const DocumentKind[]){{KEY_PREFIX, key_is_sound}, {0}},
    .lists = (const WorldList *const[]){&KEY_DAYS_LIST, &RENAMINGS_LIST, &BOUND_ITEMS_LIST, NULL},
    .owner_use = inbox_use_of_player,
};

// A world of this number or name may have been made after the backup, and lost in the restore.
static void start_above_floor(Engine *engine) {
    int64_t floor = engine->settings.number_floor;
    Counters *counters = &engine->world->counters;
    counters->transactions += floor;
    counters->serials += floor;
    counters->records += floor;
    counters->numbered_chests += floor;
    events_skip_to(engine->world, floor);
    world_save_whole(engine);
}

static void fail_to_load(Engine *engine, const char *cause) {
    engine_log(engine, LOG_ERROR, "cannot load the world: %s", cause);
    engine->state = ENGINE_FAILED;
}

static void start_with_world(void *context, StoreJob *job) {
    Engine *engine = context;
    World *world = engine->world;
    if (!job->failed && !(world_read(world, buffer_slice(&job->cells)) &&
                          world_is_sound(world, engine->features))) {
        damage_note(engine, slice_of(WORLD_KEY));
    }
    if (job->failed || damage_is_known(engine, slice_of(WORLD_KEY))) {
        fail_to_load(engine, job->failed ? job->problem.text : "its saved form is damaged");
        return;
    }
    Faults faults = {0};
    engine->has_refused_catalog = !engine_review_catalog(engine, engine->catalog, &faults);
    buffer_free(&faults.lines);
    if (engine->has_refused_catalog) {
        fail_to_load(engine, "the catalog does not fit it");
        return;
    }
    world_clock_catch_up(engine, MAX_OF(world->counters.clock_ms, engine->settings.clock_ms));
    world_start_counters(&world->counters, engine->settings.world_number);
    if (job->cells.size == 0 && engine->settings.number_floor) {
        start_above_floor(engine);
    }
    timers_load(engine);
    former_items_remember(engine);
    FEATURES_CALL(engine, world_loaded, engine);
    outlines_adopt_catalog(engine);
}

static void load_world(Engine *engine) {
    StoreJob *job = NEW(StoreJob);
    job->kind = JOB_LOAD;
    buffer_append(&job->input, slice_of(WORLD_KEY));
    commits_read(engine, job, start_with_world);
}

static void start_with_renamings(void *context, StoreJob *scan) {
    Engine *engine = context;
    if (scan->failed) {
        fail_to_load(engine, scan->problem.text);
        return;
    }
    former_items_learn(engine->world, scan);
    load_world(engine);
}

static EngineSettings with_defaults(EngineSettings settings) {
    settings.max_events = settings.max_events ? settings.max_events : EVENTS_KEPT_MAX;
    settings.max_keys = settings.max_keys ? settings.max_keys : KEYS_KEPT_MAX;
    settings.audience = settings.audience ? settings.audience : USUAL_AUDIENCE;
    settings.world_number = MAX_OF(settings.world_number, 1);
    return settings;
}

static void gather_handlers(Engine *engine) {
    FEATURES_EACH (feature, engine->features) {
        for (const RequestHandler *handler = (*feature)->requests; handler && handler->run;
             handler++) {
            REQUIRE(request_traits(handler->type) != 0 && engine->handlers[handler->type] == NULL);
            engine->handlers[handler->type] = handler;
        }
    }
}

Engine *engine_create(EngineHost host, EngineSettings settings, Features features, Catalog *catalog,
                      Now now) {
    REQUIRE(settings.stats != NULL && catalog != NULL);
    Engine *engine = NEW(Engine);
    *engine = (Engine){host, with_defaults(settings), features, .now = now, .catalog = catalog};
    feature_index_build(&engine->feature_index, features);
    documents_create(engine);
    engine->transaction = transaction_create(engine);
    engine->connections = connections_create();
    engine->publisher = NEW(Publisher);
    gather_handlers(engine);

    if (settings.world) {
        commits_read(engine, former_items_scan_worlds(), start_with_renamings);
    } else {
        load_world(engine);
    }
    return engine;
}

Catalog *engine_destroy(Engine *engine) {
    Catalog *catalog = engine->catalog;
    Stats *stats = engine->settings.stats;
    publisher_destroy(engine->publisher);
    connections_destroy(engine->connections);
    transaction_destroy(engine->transaction);
    documents_destroy(engine);
    attachments_free(&engine->attachments);
    free(engine);
    stats->store_jobs = 0;
    stats->held_messages = 0;
    stats->cached_entries = 0;
    return catalog;
}

EngineState engine_state(const Engine *engine) {
    return engine->state;
}

bool engine_has_refused_catalog(const Engine *engine) {
    return engine->has_refused_catalog;
}

void engine_set_secrets(Engine *engine, Slice current, Slice previous) {
    tickets_set_secrets(engine, current, previous);
}

void engine_set_time(Engine *engine, Now now) {
    world_clock_set_time(engine, now);
}

void engine_set_paused(Engine *engine, bool is_paused) {
    engine->clock.is_paused = is_paused;
}

void engine_accept(Engine *engine, LinkId link, const uint8_t nonce[NONCE_BYTES]) {
    Connection *connection = connection_accept(engine, link);
    if (connection->stage == STAGE_ANONYMOUS) {
        inbox_open(connection);
        login_challenge(connection, nonce);
    }
}

void engine_receive(Engine *engine, LinkId link, Slice message) {
    Connection *connection = connection_find(engine, link);
    engine->settings.stats->bytes_received += message.size;
    if (connection && engine->state == ENGINE_SERVING) {
        inbox_receive(connection, message);
    }
}

void engine_disconnect(Engine *engine, LinkId link) {
    Connection *connection = connection_find(engine, link);
    if (connection) {
        connection_lose(connection);
    }
}

void engine_job_done(Engine *engine, StoreJob *job) {
    documents_job_done(engine, job);
}

static void tick_connection(Connection *connection) {
    login_check_time(connection);
    if (connection->stage != STAGE_ENDED) {
        publish_by_the_clock(connection);
        inbox_advance(connection);
    }
}

// Looking at a connection costs several cache misses, so a crowd is seen to in turns, each member
// at least once a second. Only those with something waiting cannot wait so long.
int64_t engine_tick(Engine *engine) {
    enum { FEW = 512, IN_A_TURN = 64, TURN_MS_MAX = ENGINE_TICK_MS * IN_A_TURN / FEW };
    if (engine->state != ENGINE_SERVING) {
        return ENGINE_TICK_MS;
    }
    world_clock_tick(engine);
    catching_up_tick(engine);
    timer_requests_run_due(engine);
    FEATURES_CALL(engine, tick, engine);
    holds_tick(engine);
    size_t count = map_count(connections_all(engine));
    for (size_t left = count <= FEW ? count : IN_A_TURN; left > 0; left--) {
        tick_connection(connections_next_in_turn(engine));
    }
    publish_postponed(engine);
    inboxes_retry(engine);
    if (count <= FEW) {
        return ENGINE_TICK_MS;
    }
    return MAX_OF(MIN_OF(1000 * IN_A_TURN / (int64_t)count, TURN_MS_MAX), 1);
}

static void update_gauges(const Engine *engine) {
    Stats *stats = engine->settings.stats;
    stats->cached_entries = (int64_t)map_count(cache_entries(engine));
    stats->kept_events = events_count_kept(engine->world);
    stats->damaged_documents = (int64_t)damage_count(engine);
    stats->held_messages = (int64_t)commits_count_outputs(engine);
    size_t count = 0;
    FEATURES_EACH (feature, engine->features) {
        for (const Gauge *gauge = (*feature)->gauges; gauge && gauge->name; gauge++) {
            REQUIRE(count < FEATURE_GAUGES_MAX);
            stats->feature_gauges[count++] = gauge->read(engine);
        }
    }
}

bool engine_flush(Engine *engine) {
    if (engine->state == ENGINE_FAILED) {
        return false;
    }
    REQUIRE(transaction_is_empty(engine));
    if (engine->state == ENGINE_SERVING) {
        catching_up_serve_wanted(engine);
    }
    holds_give_way(engine);
    bool group_ends = !commits_are_saving(engine);
    if (group_ends) {
        publish_all_merged(engine);
    }
    publish_to_others(engine); // such as to those who knew a player whose link was lost
    REQUIRE(engine->publisher->due.count == 0);
    connections_free_ended(engine);
    documents_flush(engine);
    if (engine->state == ENGINE_STOPPING && documents_are_idle(engine)) {
        engine->state = ENGINE_STOPPED;
    }
    bool has_queue = group_ends && turns_begin_round(engine, inbox_advance);
    has_queue |= group_ends && calls_begin_round(engine);
    has_queue |= group_ends && engine->state == ENGINE_SERVING && catching_up_begin_round(engine);
    update_gauges(engine);
    return has_queue && !commits_are_saving(engine);
}

void engine_stop(Engine *engine) {
    if (engine->state != ENGINE_STARTING && engine->state != ENGINE_SERVING) {
        return;
    }
    engine->state = ENGINE_STOPPING;
    if (engine->clock.is_running) {
        world_save_counters(engine); // for the clock's sake
    }
    calls_end_all(engine, REASON_SHUTTING_DOWN);
    MAP_EACH (entry, *connections_all(engine)) {
        connection_end(map_value(entry), REASON_SHUTTING_DOWN, false);
    }
}
