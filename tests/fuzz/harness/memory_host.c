#include "memory_host.h"
#include "wiring/features.h"

#include <string.h>

static Caller *find_caller(Host *host, LinkId link) {
    for (size_t i = 0; i < CALLERS; i++) {
        if (host->callers[i].link == link) {
            return &host->callers[i];
        }
    }
    return NULL;
}

static void send_message(void *host, LinkId link, Slice message) {
    Caller *caller = find_caller(host, link);
    if (caller) {
        caller_hear(caller, message);
    }
}

static void close_link(void *host, LinkId link, Reason reason) {
    REQUIRE(reason >= REASON_LOAD_FAILED && reason < REASON_UNREACHABLE);
    Caller *caller = find_caller(host, link);
    if (caller) {
        caller->link = 0;
    }
}

static uint64_t delivered(void *host, LinkId link) {
    const Caller *caller = find_caller(host, link);
    return caller ? caller->bytes_heard : 0;
}

static void submit(void *host, StoreJob *job) {
    LIST_ADD(((Host *)host)->store.jobs, job);
}

static Catalog *read_catalog(void *host, Faults *faults) {
    (void)faults;
    return sample_catalog(((Host *)host)->edition);
}

// This store never fails, so an error means that the engine cannot read what it saved.
static void check_log(void *host, LogLevel level, const char *text) {
    (void)host;
    REQUIRE(level != LOG_ERROR && *text);
}

void host_run_jobs(Host *host) {
    memory_store_run(&host->store, host->engine);
}

static void start_engine(Host *host, Catalog *catalog) {
    EngineHost calls = {host, send_message, close_link, delivered, submit, read_catalog, check_log};
    EngineSettings settings = {.rate_limit = 20,
                               .snapshot_ms = 10000,
                               .session_ms = 120000,
                               .max_clients = 2,
                               .log_level = LOG_VERBOSE,
                               .stats = &host->stats};
    host->engine = engine_create(calls, settings, ALL_FEATURES, catalog, host->now);
    engine_set_secrets(host->engine, slice_of(SAMPLE_SECRET), slice_of("the secret before"));
    host_run_jobs(host);
    REQUIRE(engine_state(host->engine) == ENGINE_SERVING);
}

Host *host_create(void) {
    Host *host = NEW(Host);
    host->now = (Now){SAMPLE_NOW_SECONDS * INT64_C(1000), 1};
    start_engine(host, sample_catalog(0));
    return host;
}

void host_destroy(Host *host) {
    engine_stop(host->engine);
    host_run_jobs(host);
    REQUIRE(engine_state(host->engine) == ENGINE_STOPPED);
    catalog_destroy(engine_destroy(host->engine));
    const Stats *stats = &host->stats;
    REQUIRE(!stats->anonymous && !stats->players && !stats->games && !stats->waiting_messages);
    for (size_t i = 0; i < CALLERS; i++) {
        seal_stop(&host->callers[i].seal);
    }
    memory_store_free(&host->store);
    free(host);
}

void host_dial(Host *host, Caller *caller) {
    if (caller->link) {
        engine_disconnect(host->engine, caller->link);
    }
    seal_stop(&caller->seal);
    caller->engine = host->engine;
    caller->link = ++host->last_link;
    caller->bytes_heard = 0;
    memcpy(caller->nonce, &caller->link, sizeof caller->link);
    engine_accept(host->engine, caller->link, caller->nonce);
    host_run_jobs(host);
}

void host_pass_time(Host *host, int64_t ms) {
    host->now.unix_ms += ms;
    host->now.steady_us += ms * 1000;
    engine_set_time(host->engine, host->now);
    engine_tick(host->engine);
}

void host_crash(Host *host) {
    memory_store_drop_jobs(&host->store);
    for (size_t i = 0; i < CALLERS; i++) {
        host->callers[i].link = 0;
    }
    start_engine(host, engine_destroy(host->engine));
}
