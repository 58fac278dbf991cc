// `cofferd serve`: puts a node on a libuv loop, which sleeps until a datagram, a connection, a
// finished commit, a signal or the next tick.
#include "clock/clock.h"
#include "program/commands.h"
#include "program/node.h"
#include "program/uv_web.h"

#include <signal.h>

enum { STOP_MS_MAX = 3000 };

static const int SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};

typedef struct {
    Node node;
    Web web;
    uv_loop_t loop;
    uv_poll_t socket;
    uv_timer_t tick;
    uv_prepare_t before_sleep;
    uv_signal_t signals[COUNT_OF(SIGNALS)];
    int64_t stop_by_ms;
} Server;

static void on_tick(uv_timer_t *timer);

static void tick_within(Server *server, int64_t wait_ms) {
    if (!uv_is_active((uv_handle_t *)&server->tick) ||
        uv_timer_get_due_in(&server->tick) > (uint64_t)wait_ms) {
        uv_timer_start(&server->tick, on_tick, (uint64_t)wait_ms, 0);
    }
}

static void on_tick(uv_timer_t *timer) {
    Server *server = timer->loop->data;
    tick_within(server, node_tick(&server->node));
}

static void on_datagram(uv_poll_t *socket, int status, int events) {
    (void)status;
    (void)events;
    Server *server = socket->loop->data;
    node_read(&server->node);
    tick_within(server, NET_SERVICE_MS);
}

static void before_sleep(uv_prepare_t *handle) {
    Server *server = handle->loop->data;
    if (server->node.has_heard) {
        tick_within(server, NET_SERVICE_MS);
    }
    if (node_flush(&server->node)) {
        tick_within(server, 0);
    }
    if (node_is_finished(&server->node) ||
        (server->stop_by_ms && steady_ms() > server->stop_by_ms)) {
        uv_stop(&server->loop);
    }
}

static void on_signal(uv_signal_t *handle, int signal) {
    Server *server = handle->loop->data;
    if (signal == SIGHUP) {
        web_reload(&server->web, &server->node.settings.log);
        node_reload(&server->node);
    } else if (server->stop_by_ms == 0) {
        // Whatever is unsaved by then was never answered.
        server->stop_by_ms = steady_ms() + STOP_MS_MAX;
        node_stop(&server->node);
    }
    tick_within(server, NET_SERVICE_MS);
}

static bool start(Server *server, const Settings *settings) {
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        uv_signal_start(&server->signals[i], on_signal, SIGNALS[i]);
    }
    if (!node_open(&server->node, &server->loop, settings) ||
        !web_start(&server->web, &server->node)) {
        return false;
    }
    uv_poll_init_socket(&server->loop, &server->socket,
                        (uv_os_sock_t)server->node.transport->socket);
    uv_poll_start(&server->socket, UV_READABLE, on_datagram);
    uv_prepare_init(&server->loop, &server->before_sleep);
    uv_prepare_start(&server->before_sleep, before_sleep);
    uv_timer_init(&server->loop, &server->tick);
    tick_within(server, NET_SERVICE_MS);
    return true;
}

static void finish(Server *server) {
    node_close(&server->node);
    web_close(&server->web);
    // Signals stay caught until the store is closed.
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    }
    uv_run(&server->loop, UV_RUN_DEFAULT);
    web_destroy(&server->web);
    uv_loop_close(&server->loop);
}

int command_serve(const Invocation *invocation) {
    Settings settings;
    Problem problem;
    if (!settings_read(invocation, &settings, &problem)) {
        return report_misuse(invocation, &problem);
    }
    // A closed log pipe or a file size limit must be an error, not the end.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    Server *server = NEW(Server);
    uv_loop_init(&server->loop);
    server->loop.data = server;
    bool has_run = start(server, &settings);
    if (has_run) {
        uv_run(&server->loop, UV_RUN_DEFAULT);
        has_run = !server->node.has_failed;
        uv_close((uv_handle_t *)&server->socket, NULL);
        uv_close((uv_handle_t *)&server->before_sleep, NULL);
        uv_close((uv_handle_t *)&server->tick, NULL);
    }
    finish(server);
    free(server);
    return has_run ? EXIT_SUCCESS : EXIT_FAILURE;
}
