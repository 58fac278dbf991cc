#include "node/node.h"

#include "clock/clock.h"
#include "crypto/crypto.h"
#include "maintenance/upgrade.h"
#include "node/catalog_files.h"
#include "node/data_folder.h"
#include "node/node_links.h"
#include "node/node_secrets.h"
#include "sqlite/sqlite_store.h"
#include "wiring/features.h"

#include <string.h>

enum { FIRST_RETRY_MS = 100, LONGEST_RETRY_MS = 1000, SHARING_TICK_MS = 100 };

static bool is_store_shared(const Node *node) {
    return node->host.create_shared_store != NULL;
}

static void set_serving(Node *node, bool is_serving) {
    if (node->is_serving != is_serving) {
        node->is_serving = is_serving;
        node->host.serving(node->host.context, is_serving);
    }
}

static void host_submit(void *node, StoreJob *job) {
    lanes_submit(((Node *)node)->lanes, job);
}

static void host_log(void *node, LogLevel level, const char *text) {
    log_write(&((Node *)node)->settings.log, level, "%s", text);
}

static void report_to_log(void *node, const char *line) {
    host_log(node, LOG_INFO, line);
}

static Catalog *host_read_catalog(void *context, Faults *faults) {
    Node *node = context;
    const NodeSettings *settings = &node->settings;
    Catalog *catalog = catalog_read(settings->catalog, faults);
    Slice lines = buffer_slice(&faults->lines);
    buffer_free(&node->catalog_faults.lines);
    node->catalog_faults = (Faults){.errors = faults->errors, .warnings = faults->warnings};
    buffer_append(&node->catalog_faults.lines, lines);
    for (Fault fault; faults_next(&lines, &fault);) {
        log_write(&settings->log, fault.is_warning ? LOG_WARNING : LOG_ERROR, "%.*s",
                  SLICE_ARGS(fault.text));
    }
    return catalog;
}

static void give_secrets(Node *node) {
    engine_set_secrets(node->engine, buffer_slice(&node->secrets.current),
                       buffer_slice(&node->secrets.previous));
}

static void start_engine(Node *node) {
    EngineHost host = {node,        node_send,         node_hang_up, node_delivered,
                       host_submit, host_read_catalog, host_log};
    EngineSettings settings = node->settings.engine;
    random_bytes(settings.fresh_secret, sizeof settings.fresh_secret);
    node->engine = engine_create(host, settings, ALL_FEATURES, node->catalog, node_now());
    node->catalog = NULL;
    engine_set_paused(node->engine, node->is_paused);
    give_secrets(node);
}

static void complain(Node *node, LogLevel level, const char *what, const Problem *problem) {
    bool is_repeated = strcmp(node->last_complaint.text, problem->text) == 0;
    log_write(&node->settings.log, is_repeated ? LOG_VERBOSE : level, "%s%s%s",
              is_repeated ? "still: " : "", what, problem->text);
    node->last_complaint = *problem;
}

static void opened(Node *node, const StoreJob *job) {
    node->is_standing_by = job->failed && job->total == OPEN_STANDS_BY;
    node->has_failed = job->failed && job->total == OPEN_REFUSED;
    node->has_lost_store = job->failed || node->is_stopping;
    if (job->failed) {
        complain(
            node, node->is_standing_by ? LOG_INFO : LOG_ERROR,
            node->is_standing_by ? "standing by: " : "cannot use the database: ", &job->problem);
    } else if (!node->is_stopping) {
        if (*job->problem.text && strcmp(job->problem.text, node->last_advice.text) != 0) {
            log_write(&node->settings.log, LOG_WARNING, "%s", job->problem.text);
        }
        node->last_advice = job->problem;
        node->settings.engine.world_number = job->total;
        node->settings.engine.clock_ms = job->clock_ms;
        node->settings.engine.number_floor = job->number_floor;
        start_engine(node);
    }
}

// A node that was frozen past its lease must not go on from where it stood.
static bool has_store(Node *node) {
    if (node->engine && !node->has_lost_store && node->lease_ends_ms &&
        steady_ms() > node->lease_ends_ms) {
        log_write(&node->settings.log, LOG_ERROR, "this node has lost its lease");
        node->has_lost_store = true;
    }
    return !node->has_lost_store;
}

static void note_other_catalog(Node *node, Slice world) {
    if (slice_equal(world, buffer_slice(&node->other_catalog_in))) {
        return;
    }
    node->other_catalog_in.size = 0;
    buffer_append(&node->other_catalog_in, world);
    if (world.size) {
        log_write(&node->settings.log, LOG_WARNING,
                  "the world %.*s is served with another catalog; players who move between the two "
                  "will find their items changed",
                  SLICE_ARGS(world));
    } else {
        log_write(&node->settings.log, LOG_INFO, "all worlds have the same catalog again");
    }
}

static void job_done(void *context, StoreJob *job) {
    Node *node = context;
    bool is_wanted = has_store(node);
    node->lease_ends_ms =
        job->lease_ends_ms && !job->failed ? job->lease_ends_ms : node->lease_ends_ms;
    if (job->kind == JOB_POLL && !job->failed) {
        note_other_catalog(node, buffer_slice(&job->other_catalog_in));
    }
    if (job->kind == JOB_OPEN) {
        opened(node, job);
    } else if (is_wanted) {
        engine_set_time(node->engine, node_now());
        engine_job_done(node->engine, job);
        return;
    }
    store_job_destroy(job);
}

// A shared store is opened off the loop, since it may be far away.
static bool open_store(Node *node, Problem *problem) {
    Editor upgrade = upgrade_editor(&node->reporter);
    Store *store = is_store_shared(node)
                       ? node->host.create_shared_store(node->host.context, upgrade, problem)
                       : sqlite_store_open(node->settings.data, upgrade, problem);
    if (store == NULL) {
        return false;
    }
    node->lanes = lanes_start(node->loop, store, job_done, node, problem);
    if (node->lanes == NULL) {
        return false;
    }
    if (is_store_shared(node)) {
        StoreJob *job = NEW(StoreJob);
        job->kind = JOB_OPEN;
        lanes_submit(node->lanes, job);
    } else {
        start_engine(node);
    }
    return true;
}

static void drop_store(Node *node, Reason reason) {
    node->transport->hang_up_all(node->transport, reason);
    node->transport->flush(node->transport);
    lanes_stop(node->lanes);
    node->catalog = node->engine ? engine_destroy(node->engine) : node->catalog;
    node->lanes = NULL;
    node->engine = NULL;
    node->has_lost_store = false;
    set_serving(node, false);
}

static bool lock_data_folder(Node *node, Problem *problem) {
    if (is_store_shared(node)) {
        return true;
    }
    node->lock = data_folder_lock(node->settings.data, problem);
    return node->lock >= 0;
}

bool node_init(Node *node, uv_loop_t *loop, const NodeSettings *settings, NodeHost host) {
    node->settings = *settings;
    node->settings.engine.stats = &node->stats;
    node->host = host;
    node->loop = loop;
    node->lock = LOCK_FAILED;
    node->reporter = (Reporter){report_to_log, node};
    Faults faults = {0};
    node->catalog = host_read_catalog(node, &faults);
    buffer_free(&faults.lines);
    return node->catalog != NULL;
}

bool node_open(Node *node, Transport *transport) {
    REQUIRE(transport->players_max <= node->settings.engine.max_clients);
    node->transport = transport;
    node->settings.engine.max_clients = transport->players_max;
    Problem problem;
    if (lock_data_folder(node, &problem) && node_find_secrets(node, &problem) &&
        open_store(node, &problem)) {
        return true;
    }
    log_write(&node->settings.log, LOG_ERROR, "%s", problem.text);
    return false;
}

void node_close(Node *node) {
    if (node->lanes) {
        drop_store(node, REASON_SHUTTING_DOWN);
    }
    if (node->transport) {
        node->transport->destroy(node->transport);
    }
    if (node->lock >= 0) {
        lock_release(node->lock);
    }
    catalog_destroy(node->catalog);
    buffer_free(&node->catalog_faults.lines);
    secrets_free(&node->secrets);
    buffer_free(&node->other_catalog_in);
    free(node->secret_path);
}

const char *node_why_not_ready(const Node *node) {
    if (node->is_stopping) {
        return "stopping";
    }
    if (node->is_standing_by) {
        return "standing by";
    }
    return node->has_served || *node->last_complaint.text ? "the store is failing" : "starting";
}

void node_read(Node *node) {
    node->transport->read(node->transport);
}

static void retry_later(Node *node) {
    node->retry_delay_ms =
        MIN_OF(MAX_OF(2 * node->retry_delay_ms, FIRST_RETRY_MS), LONGEST_RETRY_MS);
    node->retry_at_ms = steady_ms() + node->retry_delay_ms;
}

int64_t node_tick(Node *node) {
    int64_t now_ms = steady_ms();
    Problem problem;
    if (!node->lanes && !node->is_stopping && now_ms >= node->retry_at_ms &&
        !open_store(node, &problem)) {
        complain(node, LOG_ERROR, "", &problem);
        retry_later(node);
    }
    if (node->engine) {
        engine_set_time(node->engine, node_now());
    }
    node_read(node);
    int64_t wait_ms = node->transport->tick(node->transport);
    if (node->engine && now_ms >= node->tick_at_ms) {
        node->tick_at_ms = now_ms + engine_tick(node->engine);
    }
    if (wait_ms && node->engine) {
        return MAX_OF(MIN_OF(wait_ms, node->tick_at_ms - now_ms), 1);
    }
    if (is_store_shared(node) && !wait_ms) {
        return SHARING_TICK_MS;
    }
    return node->is_serving ? NODE_IDLE_MS : NET_SERVICE_MS;
}

static void begin_serving(Node *node) {
    if (node->has_served) {
        log_write(&node->settings.log, LOG_WARNING, "the store works again");
    }
    set_serving(node, true);
    node->has_served = true;
    node->retry_delay_ms = 0;
    node->last_complaint = (Problem){0};
}

bool node_flush(Node *node) {
    bool has_more = false;
    node->has_heard = false;
    if (node->engine && has_store(node)) {
        engine_set_time(node->engine, node_now());
        has_more = engine_flush(node->engine);
    }
    if (node->has_lost_store || (node->engine && engine_state(node->engine) == ENGINE_FAILED)) {
        node->has_failed |= !node->has_served && !is_store_shared(node);
        node->has_failed |= node->engine && engine_has_refused_catalog(node->engine);
        drop_store(node, REASON_STORE_FAILED);
        retry_later(node);
    } else if (node->engine && engine_state(node->engine) == ENGINE_SERVING && !node->is_serving) {
        begin_serving(node);
    }
    node->transport->flush(node->transport);
    return has_more;
}

void node_reload(Node *node) {
    Problem problem;
    if (!node_read_secrets(node, &problem)) {
        log_write(&node->settings.log, LOG_ERROR, "%s; the old secrets stay", problem.text);
    }
    Faults faults = {0};
    if (node->engine) {
        give_secrets(node);
        engine_reload(node->engine, &faults);
    } else {
        Catalog *catalog = host_read_catalog(node, &faults);
        if (catalog) {
            catalog_destroy(node->catalog);
            node->catalog = catalog;
        }
        log_write(&node->settings.log, catalog ? LOG_INFO : LOG_ERROR, "%s",
                  catalog ? "reloaded the catalog, for when this node serves"
                          : "the catalog has faults, so the old one stays");
    }
    buffer_free(&faults.lines);
}

void node_set_paused(Node *node, bool is_paused) {
    REQUIRE(!is_store_shared(node)); // whose clock is all worlds'
    node->is_paused = is_paused;
    if (node->engine) {
        engine_set_time(node->engine, node_now());
        engine_set_paused(node->engine, is_paused);
    }
}

void node_stop(Node *node) {
    log_write(&node->settings.log, LOG_INFO, "stopping");
    node->is_stopping = true;
    set_serving(node, false);
    if (node->engine) {
        engine_stop(node->engine);
    }
}

bool node_is_finished(Node *node) {
    bool is_saved = node->engine == NULL || engine_state(node->engine) == ENGINE_STOPPED;
    return node->has_failed ||
           (node->is_stopping && is_saved && !node->transport->tick(node->transport));
}
