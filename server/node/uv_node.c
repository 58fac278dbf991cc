#include "node/uv_node.h"

#include "clock/clock.h"

enum { STOP_MS_MAX = 3000 };

static void on_tick(uv_timer_t *timer);

static void tick_within(NodeRunner *runner, int64_t wait_ms) {
    if (!uv_is_active((uv_handle_t *)&runner->tick) ||
        uv_timer_get_due_in(&runner->tick) > (uint64_t)wait_ms) {
        uv_timer_start(&runner->tick, on_tick, (uint64_t)wait_ms, 0);
    }
}

void runner_wake(NodeRunner *runner) {
    tick_within(runner, NET_SERVICE_MS);
}

static void on_tick(uv_timer_t *timer) {
    NodeRunner *runner = timer->data;
    tick_within(runner, node_tick(runner->node));
}

static void on_datagram(uv_poll_t *socket, int status, int events) {
    (void)status;
    (void)events;
    NodeRunner *runner = socket->data;
    node_read(runner->node);
    runner_wake(runner);
}

static void before_sleep(uv_prepare_t *handle) {
    NodeRunner *runner = handle->data;
    Node *node = runner->node;
    if (node->has_heard) {
        runner_wake(runner);
    }
    if (node_flush(node)) {
        tick_within(runner, 0);
    }
    if (node_is_finished(node) || (runner->stop_by_ms && steady_ms() > runner->stop_by_ms)) {
        uv_stop(node->loop);
    }
}

void runner_start(NodeRunner *runner, Node *node) {
    runner->node = node;
    uv_prepare_init(node->loop, &runner->before_sleep);
    uv_timer_init(node->loop, &runner->tick);
    runner->before_sleep.data = runner;
    runner->tick.data = runner;
    uv_prepare_start(&runner->before_sleep, before_sleep);
    runner_wake(runner);
}

void runner_watch_socket(NodeRunner *runner) {
    REQUIRE(!runner->has_socket);
    const Node *node = runner->node;
    int error =
        uv_poll_init_socket(node->loop, &runner->socket, (uv_os_sock_t)node->transport->socket);
    REQUIRE(error == 0);
    runner->has_socket = true;
    runner->socket.data = runner;
    uv_poll_start(&runner->socket, UV_READABLE, on_datagram);
}

void runner_stop(NodeRunner *runner) {
    if (runner->stop_by_ms == 0) {
        // Whatever is unsaved by then was never answered.
        runner->stop_by_ms = steady_ms() + STOP_MS_MAX;
        node_stop(runner->node);
    }
    runner_wake(runner);
}

void runner_close(NodeRunner *runner) {
    if (runner->has_socket) {
        uv_close((uv_handle_t *)&runner->socket, NULL);
    }
    uv_close((uv_handle_t *)&runner->before_sleep, NULL);
    uv_close((uv_handle_t *)&runner->tick, NULL);
}
