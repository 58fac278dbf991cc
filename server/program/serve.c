// `cofferd serve`: a node with its UDP socket, its web servers and its signals, and perhaps on
// PostgreSQL.
#include "net/udp_server.h"
#include "node/node_links.h"
#include "node/uv_node.h"
#include "postgres/postgres_store.h"
#include "program/commands.h"
#include "program/uv_web.h"

#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

static const int SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};

typedef struct {
    Settings settings;
    Node node;
    NodeRunner runner;
    Web web;
    uv_loop_t loop;
    uv_signal_t signals[COUNT_OF(SIGNALS)];
    Transport *udp; // the node's
    char *name;     // in a database
} Server;

static Store *create_database_store(void *context, Editor upgrade, Problem *problem) {
    const Server *server = context;
    const Settings *settings = &server->settings;
    return postgres_store_create(
        (PostgresSettings){settings->database, settings->node.engine.world, server->name, upgrade},
        problem);
}

// Nobody is expected in crowds on a developer's own machine.
static void warn_of_small_buffer(const Server *server) {
    const NodeSettings *settings = &server->settings.node;
    SocketBuffer buffer = udp_server_buffer(server->udp);
    if (buffer.granted < buffer.wanted) {
        log_write(&settings->log, settings->is_dev ? LOG_VERBOSE : LOG_WARNING,
                  "the kernel limits the socket's buffer to %" PRId64
                  " bytes, so a crowd will lose datagrams; on the host, run: sysctl -w "
                  "net.core.rmem_max=%" PRId64,
                  buffer.granted, buffer.wanted);
    }
}

static void announce(void *context, bool is_serving) {
    const Server *server = context;
    if (!is_serving || server->node.has_served) {
        return;
    }
    const NodeSettings *settings = &server->settings.node;
    bool has_database = server->settings.database != NULL;
    char address[ADDRESS_TEXT_BYTES];
    address_text(server->udp->address, address);
    log_write(&settings->log, LOG_INFO, "listening on %s (catalog: %s, %s: %s, secret: %s)",
              address, settings->catalog.name, has_database ? "world" : "data",
              has_database ? settings->engine.world : settings->data,
              server->node.secret_path ? server->node.secret_path : "--dev");
    warn_of_small_buffer(server);
    if (server->udp->players_max < settings->engine.max_clients) {
        log_write(&settings->log, LOG_INFO,
                  "this build has one ENet host, with room for %" PRId64 " players",
                  server->udp->players_max);
    }
}

static char *name_at(Address address) {
    char machine[256] = "";
    char text[ADDRESS_TEXT_BYTES];
    gethostname(machine, sizeof machine - 1);
    address_text(address, text);
    return alloc_printf("%s %s", machine, text);
}

static bool open_node(Server *server) {
    const Settings *settings = &server->settings;
    Node *node = &server->node;
    NodeHost host = {server, announce, settings->database ? create_database_store : NULL};
    if (!node_init(node, &server->loop, &settings->node, host)) {
        return false;
    }
    Problem problem;
    server->udp = udp_server_open(settings->listen, settings->node.engine.max_clients,
                                  node_link_events(node), &problem);
    if (server->udp == NULL) {
        log_write(&settings->node.log, LOG_ERROR, "%s", problem.text);
        return false;
    }
    server->name = name_at(server->udp->address);
    return node_open(node, server->udp);
}

static void on_signal(uv_signal_t *handle, int signal) {
    Server *server = handle->data;
    if (signal == SIGHUP) {
        web_reload(&server->web, &server->settings.node.log);
        node_reload(&server->node);
        runner_wake(&server->runner);
    } else {
        runner_stop(&server->runner);
    }
}

static bool run(Server *server) {
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        server->signals[i].data = server;
        uv_signal_start(&server->signals[i], on_signal, SIGNALS[i]);
    }
    if (!open_node(server) || !web_start(&server->web, &server->node, &server->settings)) {
        return false;
    }
    runner_start(&server->runner, &server->node);
    runner_watch_socket(&server->runner);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    runner_close(&server->runner);
    return !server->node.has_failed;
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
    free(server->name);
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
    server->settings = settings;
    uv_loop_init(&server->loop);
    bool has_run = run(server);
    finish(server);
    free(server);
    return has_run ? EXIT_SUCCESS : EXIT_FAILURE;
}
