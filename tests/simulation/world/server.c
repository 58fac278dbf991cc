// An engine's life, from its start until it stops, fails or crashes.
#include "catch_ups.h"
#include "cleaning.h"
#include "deliveries.h"
#include "disk.h"
#include "drawing.h"
#include "editions.h"
#include "expiry.h"
#include "host.h"
#include "network.h"
#include "sessions/connection.h"

enum { USUAL_DOWNTIME_MS_MAX = 300, LONGEST_LAG_MS = 1000 };

// The engine asks this before each message that it makes or handles, so no other output or request
// comes between an answer that is put aside and the next look.
static uint64_t host_delivered(void *context, LinkId link) {
    Server *server = context;
    merging_look(&server->merging, server->engine);
    uint64_t delivered = network_delivered(server->world->network, link);
    const Connection *connection = connection_find(server->engine, link);
    if (connection == NULL) {
        return delivered;
    }
    // A client is far behind only when the judge has been told so. The server subtracts this from
    // what it has sent, so it may wrap.
    uint64_t sent = connection->bytes_sent;
    if (server->is_behind && link == server->lagging) {
        return sent - BACKLOG_BYTES_BEHIND - 1;
    }
    return sent - MIN_OF(sent - delivered, BACKLOG_BYTES_BEHIND);
}

static void host_submit(void *context, StoreJob *job) {
    Server *server = context;
    clock_note_submitted(&server->clock, server->world, job);
    server->submitted_commits += job->kind == JOB_COMMIT;
    disk_submit(server->world->disk, job);
}

static Catalog *host_read_catalog(void *context, Faults *faults) {
    return edition_parse(server_on_file(context), faults);
}

static void host_log(void *context, LogLevel level, const char *text) {
    (void)context;
    (void)level;
    trace("log: %s", text);
}

static void write_new_edition(Server *server) {
    World *world = server->world;
    for (int item = 1; item < ITEMS; item++) {
        server->lineages[item].was_renamed = judge_knows_renamed(world->judge, item);
    }
    Edition *edition =
        edition_invent(&world->random, world->weather.oddity_odds, server->lineages, world->timed);
    LIST_ADD(server->editions, edition);
    server->last_sound = edition;
}

Server *server_create(World *world, EngineSettings settings) {
    Server *server = NEW(Server);
    server->world = world;
    server->merging = (Merging){output_put_aside, server};
    server->settings = settings;
    server->settings.stats = &server->stats;
    lineages_invent(&world->random, server->lineages);
    write_new_edition(server);
    return server;
}

static Now read_clocks(Server *server) {
    const World *world = server->world;
    clock_advance(&server->clock, world);
    server->unix_ms = world_unix_ms(world);
    return (Now){server->unix_ms, (world->now_ms - server->booted_ms) * 1000};
}

static void note_roll(void *context, const DrawnRoll *roll) {
    const Server *server = context;
    judge_learn_roll(server->world->judge, roll);
}

static void note_advance(void *context, int64_t seconds) {
    Server *server = context;
    server->clock.now_ms += seconds * 1000;
}

static void start(Server *server) {
    EngineHost host = {server,      output_send,       output_close, host_delivered,
                       host_submit, host_read_catalog, host_log};
    Faults faults = {0};
    Catalog *catalog = edition_parse(server->last_sound, &faults);
    buffer_free(&faults.lines);
    trace("the server starts");
    server->booted_ms = server->world->now_ms - random_below(&server->world->random, 1000000);
    random_fill(&server->world->random, server->settings.fresh_secret, FRESH_SECRET_BYTES);
    clock_restart(&server->clock, server->world);
    server->engine =
        engine_create(host, server->settings, expiry_features(), catalog, read_clocks(server));
    expiry_watch(server->engine, output_note_expired, server);
    cleaning_watch(server->engine, output_note_cleaned, server);
    deliveries_watch(server->engine, output_note_delivered, server);
    drawing_watch(server->engine, note_roll, server);
    catch_ups_watch(server->engine, (TimeListener){server, output_note_caught_up, note_advance});
    engine_set_secrets(server->engine, slice_of(SECRET), (Slice){0});
    judge_restart(server->world->judge, server->last_sound, server->clock.now_ms);
}

// Longer than a pile or a right lasts, than a short session, or than a key.
static void stay_down(World *world) {
    static const int64_t DOWNTIMES_MS[] = {10000, 600000, FORTY_DAYS_MS};
    int64_t downtime_ms = RANDOM_OF(&world->random, DOWNTIMES_MS);
    trace("it stays down for %" PRId64 " ms", downtime_ms);
    world->now_ms += downtime_ms;
    world->coverage->seen[SEEN_LONG_DOWNTIME]++;
}

static void go_down(Server *server) {
    World *world = server->world;
    trace("the server is down");
    network_lose_server(world->network, engine_state(server->engine) == ENGINE_STOPPED);
    disk_drop_jobs(world->disk);
    catalog_destroy(engine_destroy(server->engine));
    server->engine = NULL;
    server->is_stopping = server->has_failed_commit = false;
    server->next_moment = server->moments.count = 0;
    server->submitted_commits = server->saved_commits = 0;
    server->lagging = 0;
    server->is_behind = false;
    if (one_in(&world->random, world->weather.long_downtime_odds)) {
        stay_down(world);
    }
    server->start_ms = world->now_ms + random_below(&world->random, USUAL_DOWNTIME_MS_MAX);
    disk_audit(world->disk);
}

void server_destroy(Server *server) {
    if (server->engine) {
        go_down(server);
    }
    LIST_EACH (i, server->editions) {
        free(server->editions.at[i]);
    }
    free(server->editions.at);
    free(server->moments.at);
    map_clear(&server->merging.noted, free);
    free(server);
}

bool server_is_running(const Server *server) {
    return server->engine != NULL;
}

static void go_down_if_over(Server *server) {
    EngineState state = engine_state(server->engine);
    if (state == ENGINE_STOPPED) {
        server->world->coverage->seen[SEEN_SHUTDOWN]++;
        clock_check_stopped(&server->clock);
    }
    if (state == ENGINE_FAILED || state == ENGINE_STOPPED) {
        go_down(server);
    }
}

static void tick(Server *server) {
    int64_t clock_ms = server->clock.now_ms; // which a request may advance meanwhile
    engine_tick(server->engine);
    server->lagging = server->is_behind ? server->lagging : 0;
    if (engine_state(server->engine) == ENGINE_SERVING) {
        server->clock.ticked_ms = clock_ms;
    }
}

void server_begin_step(Server *server) {
    World *world = server->world;
    if (server->engine == NULL && world->now_ms < server->start_ms) {
        return;
    }
    if (server->engine == NULL) {
        start(server);
    }
    int64_t cached = server->stats.cached_entries;
    server->is_behind &= world->now_ms < server->lag_ends_ms;
    engine_set_time(server->engine, read_clocks(server));
    output_begin_moment(server, (Moment){0});
    world->coverage->seen[SEEN_EVICTION] += server->stats.cached_entries < cached;
    if (world->now_ms >= server->tick_ms) {
        server->tick_ms = world->now_ms + ENGINE_TICK_MS;
        tick(server);
    }
}

void server_end_step(Server *server) {
    Disk *disk = server->world->disk;
    while (server->engine) {
        output_begin_moment(server, (Moment){0});
        go_down_if_over(server);
        if (server->engine && engine_state(server->engine) == ENGINE_SERVING &&
            disk_is_idle(disk)) {
            clock_check_idle(&server->clock);
        }
        if (!server->engine || !jobs_finish_one(server)) {
            return;
        }
        go_down_if_over(server);
    }
}

void server_accept(Server *server, LinkId link) {
    uint8_t nonce[NONCE_BYTES];
    random_fill(&server->world->random, nonce, sizeof nonce);
    judge_accept(server->world->judge, link, server->world->now_ms);
    engine_accept(server->engine, link, nonce);
}

void server_receive(Server *server, LinkId link, Slice message, Reason earns) {
    judge_input(server->world->judge, link, message, earns);
    engine_receive(server->engine, link, message);
}

void server_disconnect(Server *server, LinkId link) {
    trace("the server loses link %" PRIu64, link);
    output_begin_moment(server, (Moment){.dropped = link});
    engine_disconnect(server->engine, link);
}

void server_crash(Server *server) {
    if (server->engine) {
        jobs_interrupt(server);
        go_down(server);
    }
}

void server_stop(Server *server) {
    if (server->engine) {
        if (!server->is_stopping) {
            server->clock.stopped_ms = server->clock.now_ms;
        }
        server->is_stopping = true;
        output_begin_moment(server, (Moment){0});
        engine_stop(server->engine);
        server_end_step(server);
    }
}

void server_lag(Server *server, LinkId link) {
    World *world = server->world;
    if (server->engine && !server->lagging) {
        trace("link %" PRIu64 " falls behind", link);
        server->lagging = link;
        server->is_behind = true;
        server->lag_ends_ms = world->now_ms + random_below(&world->random, LONGEST_LAG_MS);
        output_begin_moment(server, (Moment){0});
    }
}

void server_edit_catalog(Server *server) {
    Random *random = &server->world->random;
    server->is_file_faulty = one_in(random, 4);
    if (one_in(random, 3)) {
        server->last_sound =
            server->editions.at[random_below(random, (int64_t)server->editions.count)];
    } else {
        write_new_edition(server);
    }
}

void server_reload(Server *server) {
    if (server->engine) {
        output_begin_moment(server, (Moment){.reloads = true});
        Faults faults = {0};
        bool is_sound = engine_reload(server->engine, &faults);
        CHECK("catalog", is_sound != server->is_file_faulty, "a reload misjudges the file");
        buffer_free(&faults.lines);
        server_end_step(server);
    }
}
