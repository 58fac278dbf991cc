// The thread opens the node, runs it until it is finished, and closes it. It takes orders until it
// is told to stop, so that none waits for ever on a node that has failed.
#include "embedded/node_thread.h"

#include "embedded/local_links.h"
#include "embedded/quiet_thread.h"
#include "net/udp_server.h"
#include "node/node_links.h"
#include "node/transport_pair.h"
#include "node/uv_node.h"

typedef struct {
    void (*run)(NodeThread *self, void *argument);
    void *argument;
} Order;

struct NodeThread {
    NodeSettings settings;
    Hub *hub;
    uv_thread_t thread;
    uv_async_t has_order;
    Buffer secret; // set before the start returns

    uv_mutex_t mutex; // guards this group
    uv_cond_t has_changed;
    const Order *order; // until it has been run
    bool has_served;
    bool is_serving;
    bool has_ended;

    // The thread's own.
    uv_loop_t loop;
    Node node;
    Transport *local_links; // the node's
    NodeRunner runner;
    bool is_running;
};

static void on_order(uv_async_t *handle) {
    NodeThread *self = handle->data;
    uv_mutex_lock(&self->mutex);
    const Order *order = self->order;
    uv_mutex_unlock(&self->mutex);
    if (order == NULL) {
        return;
    }
    order->run(self, order->argument);
    uv_mutex_lock(&self->mutex);
    self->order = NULL;
    uv_cond_broadcast(&self->has_changed);
    uv_mutex_unlock(&self->mutex);
}

static void give_order(NodeThread *self, Order order) {
    uv_mutex_lock(&self->mutex);
    while (self->order) {
        uv_cond_wait(&self->has_changed, &self->mutex);
    }
    self->order = &order;
    uv_async_send(&self->has_order);
    while (self->order == &order) {
        uv_cond_wait(&self->has_changed, &self->mutex);
    }
    uv_mutex_unlock(&self->mutex);
}

static void note_serving(void *context, bool is_serving) {
    NodeThread *self = context;
    if (is_serving && !self->node.has_served) {
        buffer_append(&self->secret, buffer_slice(&self->node.secrets.current));
        log_write(&self->settings.log, LOG_INFO, "serving %s", self->settings.data);
    }
    uv_mutex_lock(&self->mutex);
    self->is_serving = is_serving;
    self->has_served |= is_serving;
    uv_cond_broadcast(&self->has_changed);
    uv_mutex_unlock(&self->mutex);
}

static bool open_node(NodeThread *self) {
    Node *node = &self->node;
    if (!node_init(node, &self->loop, &self->settings, (NodeHost){self, note_serving})) {
        return false;
    }
    int64_t players = self->settings.engine.max_clients;
    self->local_links = local_links_open(&self->loop, self->hub, players, node_link_events(node));
    return node_open(node, self->local_links);
}

static void run_thread(void *context) {
    NodeThread *self = context;
    if (open_node(self)) {
        self->is_running = true;
        runner_start(&self->runner, &self->node);
        uv_run(&self->loop, UV_RUN_DEFAULT);
        runner_close(&self->runner);
        self->is_running = false;
    }
    node_close(&self->node);

    uv_mutex_lock(&self->mutex);
    self->has_ended = true;
    uv_cond_broadcast(&self->has_changed);
    uv_mutex_unlock(&self->mutex);
    uv_run(&self->loop, UV_RUN_DEFAULT);
}

static void destroy(NodeThread *self) {
    int error = uv_loop_close(&self->loop);
    REQUIRE(error == 0);
    uv_cond_destroy(&self->has_changed);
    uv_mutex_destroy(&self->mutex);
    buffer_free(&self->secret);
    free(self);
}

static NodeThread *create(const NodeSettings *settings, Hub *hub, Problem *problem) {
    NodeThread *self = NEW(NodeThread);
    self->settings = *settings;
    self->hub = hub;
    int error = uv_loop_init(&self->loop);
    if (error) {
        fail(problem, "cannot make an event loop: %s", uv_strerror(error));
        free(self);
        return NULL;
    }
    error = uv_mutex_init(&self->mutex) || uv_cond_init(&self->has_changed) ||
            uv_async_init(&self->loop, &self->has_order, on_order);
    REQUIRE(!error);
    self->has_order.data = self;
    if (!quiet_thread_start(&self->thread, run_thread, self, problem)) {
        uv_close((uv_handle_t *)&self->has_order, NULL);
        uv_run(&self->loop, UV_RUN_DEFAULT);
        destroy(self);
        return NULL;
    }
    return self;
}

NodeThread *node_thread_start(const NodeSettings *settings, Hub *hub) {
    Problem problem;
    NodeThread *self = create(settings, hub, &problem);
    if (self == NULL) {
        log_write(&settings->log, LOG_ERROR, "%s", problem.text);
        return NULL;
    }
    uv_mutex_lock(&self->mutex);
    while (!self->has_served && !self->has_ended) {
        uv_cond_wait(&self->has_changed, &self->mutex);
    }
    bool has_served = self->has_served;
    uv_mutex_unlock(&self->mutex);
    if (!has_served) {
        node_thread_stop(self);
        return NULL;
    }
    return self;
}

static void run_stop(NodeThread *self, void *argument) {
    (void)argument;
    uv_close((uv_handle_t *)&self->has_order, NULL);
    if (self->is_running) {
        local_links_read(self->local_links); // or the stop could overtake the game's logouts
        runner_stop(&self->runner);
    }
}

void node_thread_stop(NodeThread *self) {
    give_order(self, (Order){run_stop});
    uv_thread_join(&self->thread);
    destroy(self);
}

bool node_thread_is_serving(NodeThread *self) {
    uv_mutex_lock(&self->mutex);
    bool is_serving = self->is_serving;
    uv_mutex_unlock(&self->mutex);
    return is_serving;
}

Slice node_thread_secret(const NodeThread *self) {
    return buffer_slice(&self->secret);
}

typedef struct {
    Address *address;
    Problem *problem;
    bool has_begun;
} Listening;

static void run_listen(NodeThread *self, void *argument) {
    Listening *listening = argument;
    Node *node = &self->node;
    if (!self->is_running || self->runner.has_socket) {
        fail(listening->problem,
             self->is_running ? "the server is listening already" : "the server has failed");
        return;
    }
    Transport *udp = udp_server_open(*listening->address, node->transport->players_max,
                                     node_link_events(node), listening->problem);
    if (udp == NULL) {
        return;
    }
    node->transport = transport_pair(udp, node->transport, LOCAL_LINK_MARK);
    runner_watch_socket(&self->runner);
    *listening->address = udp->address;
    listening->has_begun = true;

    char address[ADDRESS_TEXT_BYTES];
    address_text(udp->address, address);
    log_write(&self->settings.log, LOG_INFO, "listening on %s", address);
}

bool node_thread_listen(NodeThread *self, Address *address, Problem *problem) {
    Listening listening = {address, problem};
    give_order(self, (Order){run_listen, &listening});
    return listening.has_begun;
}

static void run_set_paused(NodeThread *self, void *is_paused) {
    if (self->is_running) {
        node_set_paused(&self->node, *(const bool *)is_paused);
    }
}

void node_thread_set_paused(NodeThread *self, bool is_paused) {
    give_order(self, (Order){run_set_paused, &is_paused});
}
