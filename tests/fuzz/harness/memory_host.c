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
    LIST_ADD(((Host *)host)->jobs, job);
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

static void destroy_document(void *document) {
    buffer_free(document);
    free(document);
}

static void apply_patch(Host *host, Patch patch) {
    Buffer *document = map_get(&host->documents, patch.key);
    if (document == NULL) {
        document = NEW(Buffer);
        map_put(&host->documents, patch.key, document);
    }
    document->size = patch.erases ? 0 : document->size;
    buffer_append(document, patch.cells);
}

static void commit(Host *host, Slice input) {
    Reader patches = reader_of(input);
    for (Patch patch; patch_next(&patches, &patch);) {
        apply_patch(host, patch);
    }
    REQUIRE(!patches.failed);
}

static void scan(const Host *host, StoreJob *job) {
    MAP_EACH (entry, host->documents) {
        Buffer cells = {0};
        cells_normalize(&cells, buffer_slice(map_value(entry)));
        if (cells.size) {
            job->visit(job, map_key(entry), buffer_slice(&cells));
        }
        buffer_free(&cells);
    }
}

static void run_job(Host *host, StoreJob *job) {
    Slice input = buffer_slice(&job->input);
    if (job->kind == JOB_COMMIT) {
        commit(host, input);
    } else if (job->kind == JOB_TASK) {
        job->work(job);
    } else if (job->kind == JOB_SCAN) {
        scan(host, job);
    } else if (map_get(&host->documents, input)) {
        cells_normalize(&job->cells, buffer_slice(map_get(&host->documents, input)));
    }
}

void host_run_jobs(Host *host) {
    engine_flush(host->engine);
    LIST_EACH (i, host->jobs) {
        run_job(host, host->jobs.at[i]);
        engine_job_done(host->engine, host->jobs.at[i]);
        engine_flush(host->engine);
    }
    host->jobs.count = 0;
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
    map_clear(&host->documents, destroy_document);
    free(host->jobs.at);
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
    LIST_EACH (i, host->jobs) {
        store_job_destroy(host->jobs.at[i]);
    }
    host->jobs.count = 0;
    for (size_t i = 0; i < CALLERS; i++) {
        host->callers[i].link = 0;
    }
    start_engine(host, engine_destroy(host->engine));
}
