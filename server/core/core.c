// A core's life. It starts by reading the world's document and saving it again, which shows that
// the store works. It fails for good when a commit fails.
#include "damage.h"
#include "events.h"
#include "inbox.h"
#include "piles.h"
#include "publish.h"
#include "state.h"

void core_log(const Core *core, LogLevel level, const char *format, ...) {
    if (level > core->settings.log_level) {
        return;
    }
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    core->host.log(core->host.context, level, buffer_text(&text));
    buffer_free(&text);
}

Core *core_create(CoreHost host, CoreSettings settings, Catalog *catalog, Now now) {
    Core *core = NEW(Core);
    *core = (Core){.host = host, .settings = settings, .catalog = catalog, .now = now};
    core->txn.last_serial = &core->world.counters.serials;
    core->settings.max_events = settings.max_events ? settings.max_events : EVENTS_KEPT_MAX;
    core->settings.max_keys = settings.max_keys ? settings.max_keys : KEYS_KEPT_MAX;
    TAILQ_INIT(&core->anonymous);
    TAILQ_INIT(&core->in_turn);
    TAILQ_INIT(&core->loading);
    core->settings.audience = settings.audience ? settings.audience : USUAL_AUDIENCE;
    core->settings.world_number = MAX_OF(settings.world_number, 1);
    TAILQ_INIT(&core->cache.idle);
    StoreJob *job = NEW(StoreJob);
    job->kind = JOB_LOAD;
    buffer_append(&job->input, slice_of(WORLD_KEY));
    group_read(core, job);
    return core;
}

Catalog *core_destroy(Core *core) {
    Catalog *catalog = core->catalog;
    Stats *stats = core->settings.stats;
    map_clear(&core->connections, connection_destroy);
    cache_free(&core->cache);
    holds_free(&core->holds);
    groups_free(&core->groups);
    stats->store_jobs = stats->held_messages = stats->cached_entries = 0;
    txn_free(&core->txn);
    ledger_free(&core->ledger);
    retention_free(&core->retention);
    world_free(&core->world);
    outline_free(&core->outline);
    map_clear(&core->damaged, NULL);
    free(core->listeners.at);
    free(core->ended.at);
    free(core->changed.at);
    free(core->due.at);
    free(core->merging.at);
    free(core->held_up.at);
    buffer_free(&core->news);
    buffer_free(&core->message);
    buffer_free(&core->cell);
    buffer_free(&core->secrets[0]);
    buffer_free(&core->secrets[1]);
    free(core);
    return catalog;
}

CoreState core_state(const Core *core) {
    return core->state;
}

void core_set_secrets(Core *core, Slice current, Slice previous) {
    core->secrets[0].size = core->secrets[1].size = 0;
    buffer_append(&core->secrets[0], current);
    buffer_append(&core->secrets[1], previous);
}

// A world of this number or name may have been made after the backup, and lost in the restore.
static void start_above_floor(Core *core) {
    int64_t floor = core->settings.number_floor;
    Counters *counters = &core->world.counters;
    counters->transactions += floor;
    counters->serials += floor;
    counters->records += floor;
    counters->piles += floor;
    events_skip_to(&core->world, floor);
    world_save_whole(core);
}

static void world_loaded(Core *core, const StoreJob *job) {
    if (!job->failed && !world_read(&core->world, buffer_slice(&job->cells))) {
        damage_note(core, slice_of(WORLD_KEY));
    }
    if (job->failed || damage_is_known(core, slice_of(WORLD_KEY))) {
        core_log(core, LOG_ERROR, "cannot load the world: %s",
                 job->failed ? job->problem.text : "its saved form is damaged");
        core->state = CORE_FAILED;
        return;
    }
    world_clock_catch_up(core, MAX_OF(core->world.counters.clock_ms, core->settings.clock_ms));
    world_start_counters(&core->world.counters, core->settings.world_number);
    if (job->cells.size == 0 && core->settings.number_floor) {
        start_above_floor(core);
    }
    outlines_adopt_catalog(core);
}

static void committed(Core *core, const StoreJob *job) {
    if (job->failed) {
        core_log(core, LOG_ERROR, "cannot save: %s", job->problem.text);
        core->settings.stats->failed_commits++;
        core->state = CORE_FAILED;
        return;
    }
    group_saved(core);
    if (core->state == CORE_STARTING) {
        core->state = CORE_SERVING;
    }
}

static void polled(Core *core, const StoreJob *job) {
    if (job->failed) {
        core_log(core, LOG_ERROR, "cannot keep the world's lease: %s", job->problem.text);
        core->state = CORE_FAILED;
    } else {
        world_clock_catch_up(core, job->clock_ms);
        holds_polled(core, buffer_slice(&job->cells));
    }
}

// Takes the job.
static void scanned(Core *core, StoreJob *job) {
    if (job->failed) {
        core_log(core, LOG_ERROR, "cannot read through the store: %s", job->problem.text);
    }
    Connection *asker = connection_find(core, job->asker);
    if (asker) {
        asker->scan = job;
        inbox_wake(core, asker->link);
    } else {
        store_job_destroy(job);
    }
}

void core_job_done(Core *core, StoreJob *job) {
    core->settings.stats->store_jobs--;
    if (core->state != CORE_FAILED) {
        damage_note_reported(core, job);
    }
    if (core->state == CORE_FAILED || retention_job_done(core, job)) {
        store_job_destroy(job);
        return;
    }
    if (job->kind == JOB_SCAN) {
        scanned(core, job);
        return;
    }
    if (job->kind == JOB_COMMIT) {
        committed(core, job);
    } else if (job->kind == JOB_POLL) {
        polled(core, job);
    } else if (slice_is(buffer_slice(&job->input), WORLD_KEY)) {
        world_loaded(core, job);
    } else {
        cache_loaded(core, job);
    }
    store_job_destroy(job);
}

// Looking at a connection costs several cache misses, so a crowd is seen to in turns, each member
// at least once a second. Only those with something waiting cannot wait so long.
int64_t core_tick(Core *core) {
    enum { FEW = 512, IN_A_TURN = 64, TURN_MS_MAX = CORE_TICK_MS * IN_A_TURN / FEW };
    if (core->state != CORE_SERVING) {
        return CORE_TICK_MS;
    }
    world_clock_tick(core);
    piles_expire(core);
    retention_tick(core);
    holds_tick(core);
    size_t count = map_count(&core->connections);
    for (size_t left = count <= FEW ? count : IN_A_TURN; left--;) {
        Connection *connection = TAILQ_FIRST(&core->in_turn);
        TAILQ_REMOVE(&core->in_turn, connection, in_turn);
        TAILQ_INSERT_TAIL(&core->in_turn, connection, in_turn);
        connection_tick(connection);
    }
    inboxes_retry(core);
    return count <= FEW ? CORE_TICK_MS
                        : MAX_OF(MIN_OF(1000 * IN_A_TURN / (int64_t)count, TURN_MS_MAX), 1);
}

void core_flush(Core *core) {
    if (core->state == CORE_FAILED) {
        return;
    }
    holds_give_way(core);
    if (!core->groups.is_saving) {
        publish_all_merged(core);
    }
    publish_to_others(core); // such as to the partner of a player whose link was lost
    REQUIRE(core->due.count == 0 && txn_mark(&core->txn) == 0);
    LIST_EACH (i, core->ended) {
        TAILQ_REMOVE(&core->in_turn, core->ended.at[i], in_turn);
        connection_destroy(map_remove(&core->connections, MAP_KEY(core->ended.at[i]->link)));
    }
    core->ended.count = 0;
    cache_evict(core);
    group_flush(core);
    if (core->state == CORE_STOPPING && groups_are_idle(&core->groups)) {
        core->state = CORE_STOPPED;
    }
    Stats *stats = core->settings.stats;
    stats->cached_entries = (int64_t)map_count(&core->cache.by_key);
    stats->kept_events = events_count_kept(&core->world);
    stats->damaged_documents = (int64_t)map_count(&core->damaged);
    stats->piles = world_count(core, WORLD_PILES);
    stats->held_messages =
        (int64_t)(core->groups.open.outputs.count + core->groups.saving.outputs.count);
}

void core_stop(Core *core) {
    if (core->state == CORE_STARTING || core->state == CORE_SERVING) {
        core->state = CORE_STOPPING;
        if (core->clock.is_running) {
            world_save_counters(core); // for the clock's sake
        }
        MAP_EACH (entry, core->connections) {
            connection_end(map_value(entry), REASON_SHUTTING_DOWN, false);
        }
    }
}
