#include "nodes.h"

#include "custody.h"
#include "wiring/features.h"

enum { FIRST_RETRY_MS = 100, LONGEST_RETRY_MS = 1000, LINK_TIMEOUT_MS = 5000, JOB_LEG_MS_MAX = 4 };

// One of the store's lanes.
typedef struct {
    LIST(StoreJob *) jobs;
    int64_t due_ms; // when the first reaches the store, or its result the node
    bool has_first_run;
} JobQueue;

typedef struct {
    Tenure tenure;
    Catalog *catalog; // while there is no engine
    Engine *engine;
    Stats stats;
    int64_t wall_error_ms;
    int64_t wall_mended_ms;  // when that error ends, or 0
    int64_t shared_clock_ms; // as the store last gave it
    LIST(Link *) links;

    JobQueue queues[LANES];

    int64_t lease_ends_ms;
    int64_t tick_at_ms;
    int64_t retry_at_ms;
    int64_t retry_delay_ms;
    int64_t frozen_since_ms;
    int64_t frozen_until_ms;
    int64_t freeze_at_commit_ms; // for how long

    bool has_store;
    bool is_hearing_of_commit;
} Node;

static Node nodes[NODES];

static int64_t steady_ms(const Node *node) {
    return node->tenure.origin_ms + run.now_ms;
}

static Now now_of(const Node *node) {
    return (Now){EPOCH_SECONDS * INT64_C(1000) + run.now_ms + node->wall_error_ms,
                 steady_ms(node) * 1000};
}

static bool is_serving(const Node *node) {
    return node->engine && engine_state(node->engine) == ENGINE_SERVING;
}

static bool is_frozen(const Node *node) {
    return run.now_ms < node->frozen_until_ms;
}

static void host_send(void *context, LinkId link, Slice message) {
    const Node *node = context;
    EXPECT(node->is_hearing_of_commit, "fence", "node %d sends without a commit to show its lease",
           node->tenure.node);
    lane_put(&link_find(link)->down, PACKET_MESSAGE, REASON_OK, message);
}

static void host_close(void *node, LinkId link, Reason reason) {
    (void)node;
    lane_put(&link_find(link)->down, PACKET_CLOSE, reason, (Slice){0});
}

static uint64_t host_delivered(void *node, LinkId link) {
    (void)node;
    return link_find(link)->delivered;
}

// The clock began with the run, and cannot have gone faster than time.
static void check_clock(const Node *node, const StoreJob *job) {
    EXPECT(job->clock_ms >= node->shared_clock_ms && job->clock_ms <= run.now_ms, "clock",
           "node %d reads %" PRId64 ", and was last given %" PRId64, node->tenure.node,
           job->clock_ms, node->shared_clock_ms);
}

static void host_submit(void *context, StoreJob *job) {
    Node *node = context;
    if (job->kind == JOB_COMMIT || job->kind == JOB_POLL) {
        check_clock(node, job);
    }
    JobQueue *queue = &node->queues[job_lane(job->kind)];
    if (queue->jobs.count == 0) {
        queue->due_ms = run.now_ms + between(1, JOB_LEG_MS_MAX);
    }
    LIST_ADD(queue->jobs, job);
}

static Catalog *host_read_catalog(void *node, Faults *faults) {
    (void)node;
    Buffer text = {0};
    buffer_printf(&text,
                  "{\"items\":[{\"key\":\"" ITEM "\",\"max_stack\":2147483647}],"
                  "\"layouts\":[{\"key\":\"default\",\"starting_items\":{\"" ITEM "\":%d},"
                  "\"containers\":[{\"key\":\"main\",\"slots\":2}]}]}",
                  STARTING_UNITS);
    Catalog *catalog = catalog_parse(&(CatalogFile){"items.json", buffer_slice(&text)}, 1, faults);
    REQUIRE(catalog && faults->lines.size == 0);
    buffer_free(&text);
    return catalog;
}

static void host_log(void *context, LogLevel level, const char *text) {
    const Node *node = context;
    trace("node %d: %s", node->tenure.node, text);
    EXPECT(level != LOG_ERROR || node->tenure.is_broken, "log", "with a sound store: %s", text);
}

static void start_engine(Node *node, int64_t world_number) {
    EngineHost host = {node,        host_send,         host_close, host_delivered,
                       host_submit, host_read_catalog, host_log};
    EngineSettings settings = {.rate_limit = 50,
                               .snapshot_ms = 10000,
                               .session_ms = 3600000,
                               .max_clients = 100,
                               .world = WORLD_NAMES[node->tenure.world],
                               .world_number = world_number,
                               .clock_ms = node->shared_clock_ms,
                               .log_level = run.is_traced ? LOG_INFO : LOG_ERROR,
                               .stats = &node->stats};
    trace("node %d serves %s", node->tenure.node, settings.world);
    node->engine = engine_create(host, settings, ALL_FEATURES, node->catalog, now_of(node));
    node->catalog = NULL;
    node->retry_delay_ms = 0;
    engine_set_secrets(node->engine, slice_of(SECRET), (Slice){0});
    totals.reached[CASE_STAND_BY_SERVED] += node->tenure.node >= WORLDS;
}

static void open_store(Node *node) {
    node->tenure = (Tenure){node->tenure.node, node->tenure.world, 0, node->tenure.origin_ms};
    node->has_store = true;
    node->lease_ends_ms = 0;
    StoreJob *job = NEW(StoreJob);
    job->kind = JOB_OPEN;
    host_submit(node, job);
}

static void forget_everything(Node *node) {
    for (JobQueue *queue = node->queues; queue < node->queues + LANES; queue++) {
        LIST_EACH (i, queue->jobs) {
            store_job_destroy(queue->jobs.at[i]);
        }
        free(queue->jobs.at);
        *queue = (JobQueue){0};
    }
    node->links.count = 0;
    node->has_store = false;
    node->catalog = node->engine ? engine_destroy(node->engine) : node->catalog;
    node->engine = NULL;
}

static void drop_store(Node *node) {
    LIST_EACH (i, node->links) {
        host_close(node, node->links.at[i]->id, REASON_STORE_FAILED);
    }
    database_hang_up(&node->tenure, true);
    forget_everything(node);
    node->retry_delay_ms =
        MIN_OF(MAX_OF(2 * node->retry_delay_ms, FIRST_RETRY_MS), LONGEST_RETRY_MS);
    node->retry_at_ms = MAX_OF(node->retry_at_ms, run.now_ms + node->retry_delay_ms);
}

static bool has_lease_ended(const Node *node) {
    return node->engine && steady_ms(node) > node->lease_ends_ms;
}

static void finish_job(Node *node, JobQueue *queue) {
    StoreJob *job = queue->jobs.at[0];
    memmove(queue->jobs.at, queue->jobs.at + 1, --queue->jobs.count * sizeof job);
    queue->has_first_run = false;
    if (job->lease_ends_ms && !job->failed) {
        node->lease_ends_ms = job->lease_ends_ms;
    }
    if ((job->kind == JOB_OPEN || job->kind == JOB_POLL) && !job->failed) {
        node->shared_clock_ms = job->clock_ms;
    }
    if (job->kind != JOB_OPEN) {
        custody_heard(node->tenure.world, job);
        node->is_hearing_of_commit = job->kind == JOB_COMMIT && !job->failed;
        engine_job_done(node->engine, job);
        node->is_hearing_of_commit = false;
        return;
    }
    if (job->failed) {
        drop_store(node);
    } else {
        start_engine(node, job->total);
    }
    store_job_destroy(job);
}

static bool is_job_due(const JobQueue *queue) {
    return queue->jobs.count && run.now_ms >= queue->due_ms;
}

// The store's threads know nothing of the lease, so after a freeze they go on where they stood.
static void send_jobs(Node *node) {
    for (JobQueue *queue = node->queues; queue < node->queues + LANES; queue++) {
        if (is_frozen(node) || !is_job_due(queue) || queue->has_first_run) {
            continue;
        }
        if (node->freeze_at_commit_ms && queue->jobs.at[0]->kind == JOB_COMMIT) {
            node_freeze(node->tenure.node, node->freeze_at_commit_ms, false);
            return;
        }
        database_run(&node->tenure, queue->jobs.at[0]);
        queue->has_first_run = true;
        queue->due_ms = run.now_ms + between(1, JOB_LEG_MS_MAX);
    }
}

// Returns whether there was any.
static bool take_results(Node *node) {
    bool has_result = false;
    for (JobQueue *queue = node->queues; queue < node->queues + LANES; queue++) {
        bool has_failed = node->engine && engine_state(node->engine) == ENGINE_FAILED;
        if (!has_failed && is_job_due(queue) && queue->has_first_run) {
            finish_job(node, queue);
            has_result = true;
        }
    }
    return has_result;
}

// Returns false once the link has ended.
static bool read_link(Node *node, Link *link, bool *has_news) {
    for (Packet packet; lane_take(&link->up, &packet); buffer_free(&packet.bytes)) {
        uint8_t nonce[NONCE_BYTES];
        *has_news = true;
        if (packet.kind == PACKET_CLOSE) {
            engine_disconnect(node->engine, link->id);
            return false;
        }
        if (packet.kind == PACKET_OPEN) {
            link_nonce(link, nonce);
            engine_accept(node->engine, link->id, nonce);
        } else {
            engine_receive(node->engine, link->id, buffer_slice(&packet.bytes));
        }
    }
    return true;
}

static void drive_engine(Node *node, bool has_news) {
    size_t kept = 0;
    LIST_EACH (i, node->links) {
        if (read_link(node, node->links.at[i], &has_news)) {
            node->links.at[kept++] = node->links.at[i];
        }
    }
    node->links.count = kept;
    if (run.now_ms >= node->tick_at_ms) {
        node->tick_at_ms = run.now_ms + engine_tick(node->engine);
        has_news = true;
    }
    while (has_news) {
        has_news = engine_flush(node->engine);
    }
    EngineState state = engine_state(node->engine);
    if (state == ENGINE_FAILED || state == ENGINE_STOPPED) {
        totals.reached[CASE_CLEAN_STOP] += state == ENGINE_STOPPED;
        drop_store(node);
    }
}

static void step(Node *node) {
    send_jobs(node);
    if (is_frozen(node)) {
        bool is_timed_out = (run.now_ms - node->frozen_since_ms + 1) % LINK_TIMEOUT_MS == 0;
        for (size_t i = 0; is_timed_out && i < node->links.count; i++) {
            lane_cut(&node->links.at[i]->down, 0);
        }
        return;
    }
    if (has_lease_ended(node)) {
        trace("node %d has lost its lease", node->tenure.node);
        drop_store(node);
    }
    if (!node->has_store && run.now_ms >= node->retry_at_ms) {
        open_store(node);
    }
    if (node->wall_mended_ms && run.now_ms >= node->wall_mended_ms) {
        node_set_wall_clock(node->tenure.node, 0, 0);
    }
    if (node->engine) {
        run.wall_errors_ms[node->tenure.world] = node->wall_error_ms;
        engine_set_time(node->engine, now_of(node));
    }
    bool has_result = take_results(node);
    if (node->engine) {
        drive_engine(node, has_result);
    }
}

void nodes_step(void) {
    bool is_served[WORLDS] = {false};
    for (Node *node = nodes; node < nodes + NODES; node++) {
        step(node);
        is_served[node->tenure.world] |=
            is_serving(node) && !is_frozen(node) && database_has_leased(&node->tenure);
    }
    for (int world = 0; world < WORLDS; world++) {
        run.troubled_ms[world] = is_served[world] ? run.troubled_ms[world] : run.now_ms;
    }
}

void nodes_start(void) {
    for (int i = 0; i < NODES; i++) {
        nodes[i].tenure = (Tenure){i, i % WORLDS, .origin_ms = between(1, 100000000)};
        nodes[i].wall_error_ms = between(-2000, 2000);
        nodes[i].catalog = host_read_catalog(&nodes[i], &(Faults){0});
        nodes[i].retry_at_ms = i < WORLDS ? between(0, 50) : 500;
    }
}

void nodes_dial(int world, Link *link) {
    Node *chosen = NULL;
    for (Node *node = nodes; node < nodes + NODES; node++) {
        if (node->tenure.world == world && is_serving(node) && (!chosen || is_frozen(chosen))) {
            chosen = node;
        }
    }
    if (chosen) {
        LIST_ADD(chosen->links, link);
        lane_put(&link->up, PACKET_OPEN, REASON_OK, (Slice){0});
    }
    lane_put(&link->down, chosen ? PACKET_OPEN : PACKET_CLOSE, REASON_UNREACHABLE, (Slice){0});
}

void node_crash(int index, int64_t down_ms) {
    Node *node = &nodes[index];
    trace("node %d crashes for %" PRId64 " ms", index, down_ms);
    LIST_EACH (i, node->links) {
        lane_cut(&node->links.at[i]->down, between(0, LINK_TIMEOUT_MS));
    }
    // The store may never hear that a whole machine has gone.
    if (!one_in(3)) {
        database_hang_up(&node->tenure, false);
    }
    forget_everything(node);
    node->frozen_until_ms = 0;
    node->retry_at_ms = run.now_ms + down_ms;
}

void node_stop(int index, int64_t down_ms) {
    Node *node = &nodes[index];
    if (is_serving(node) && !is_frozen(node)) {
        trace("node %d stops for %" PRId64 " ms", index, down_ms);
        engine_stop(node->engine);
        node->retry_at_ms = run.now_ms + down_ms;
    }
}

void node_freeze(int index, int64_t for_ms, bool at_commit) {
    Node *node = &nodes[index];
    node->freeze_at_commit_ms = at_commit ? for_ms : 0;
    if (!at_commit) {
        trace("node %d freezes for %" PRId64 " ms", index, for_ms);
        run.struck_ms = node->frozen_since_ms = run.now_ms;
        node->frozen_until_ms = run.now_ms + for_ms;
    }
}

void node_set_wall_clock(int index, int64_t error_ms, int64_t for_ms) {
    trace("the wall clock of node %d is off by %" PRId64 " ms", index, error_ms);
    nodes[index].wall_error_ms = error_ms;
    nodes[index].wall_mended_ms = for_ms ? run.now_ms + for_ms : 0;
}

void nodes_stop_failing(void) {
    for (Node *node = nodes; node < nodes + NODES; node++) {
        node->freeze_at_commit_ms = 0;
    }
}

void nodes_free(void) {
    for (Node *node = nodes; node < nodes + NODES; node++) {
        forget_everything(node);
        catalog_destroy(node->catalog);
        free(node->links.at);
    }
    memset(nodes, 0, sizeof nodes);
}
