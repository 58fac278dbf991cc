#include "program/uv_web.h"

#include "node/node_links.h"
#include "node/transport_pair.h"
#include "web/websocket.h"

#include <inttypes.h>
#include <sys/resource.h>

enum {
    MONITOR_CONNECTIONS_MAX = 64,
    VISITORS_MAX = 1024,
    ADMITTED_MAX = 1024,
    MIB = 1024 * 1024,
    // Descriptors that the sites leave alone, so that no crowd keeps the store from opening a file.
    FILES_KEPT = 64 + MONITOR_CONNECTIONS_MAX,
    FILES_SPARE = 4096,
};

// Each player may have a link that is closing, beside the new one.
static int64_t set_file_limit(int64_t players) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = MIN_OF(limit.rlim_max, (rlim_t)(2 * players + FILES_SPARE));
    setrlimit(RLIMIT_NOFILE, &limit);
    return (int64_t)limit.rlim_cur;
}

static WebLimits limits_for(int64_t connections) {
    return (WebLimits){.connections = connections,
                       .visitors = VISITORS_MAX,
                       .admitted = MIN_OF(ADMITTED_MAX, connections / 4),
                       .body_bytes = (size_t)128 * MIB,
                       .unsent_bytes = (size_t)256 * MIB,
                       .visit_ms = 5000,
                       .visit_safe_ms = 1000,
                       .sender_ms = 10000,
                       .reader_ms = 30000,
                       .idle_ms = 75000}; // longer than a proxy's usual minute
}

// Sets `address` to the one with the real port.
static WebServer *open_site(Web *web, WebSite site, char address[WEB_ADDRESS_TEXT_BYTES],
                            Problem *problem) {
    site.context = &web->routes;
    WebServer *server = web_server_open(web->routes.node->loop, site, problem);
    if (server) {
        web_address_text(web_server_address(server), address);
    }
    return server;
}

static bool start_monitor(Web *web, const Settings *settings, Problem *problem) {
    WebSite site = {settings->http.address, .limits = limits_for(MONITOR_CONNECTIONS_MAX),
                    .connection_count = &web->monitor_connections, .answer = routes_answer_monitor};
    char address[WEB_ADDRESS_TEXT_BYTES];
    web->monitor = open_site(web, site, address, problem);
    if (web->monitor) {
        log_write(&settings->node.log, LOG_INFO, "health and metrics at http://%s", address);
    }
    return web->monitor != NULL;
}

static void log_socket(const Log *log, const Listener *listener, const char *address) {
    log_write(log, LOG_INFO, "WebSocket at %s://%s" SOCKET_PATH, listener->has_tls ? "wss" : "ws",
              address);
}

// Its crowd leaves descriptors for the API, whose address it cannot reach.
static bool start_websocket(Web *web, const Settings *settings, WebSite site, Problem *problem) {
    const Listener *listener = &settings->websocket;
    site.address = listener->address;
    site.tls = listener->has_tls ? web->tls : NULL;
    site.limits.connections -= settings->web.is_given ? site.limits.admitted : 0;
    site.answer = routes_answer_socket;
    char address[WEB_ADDRESS_TEXT_BYTES];
    web->websocket = open_site(web, site, address, problem);
    if (web->websocket) {
        log_socket(&settings->node.log, listener, address);
    }
    return web->websocket != NULL;
}

static bool start_site(Web *web, const Settings *settings, WebSite site, Problem *problem) {
    web->routes.api = api_open(web->routes.node);
    site.address = settings->web.address;
    site.tls = settings->web.has_tls ? web->tls : NULL;
    site.answer = routes_answer_web;
    site.refuse = routes_refuse;
    char address[WEB_ADDRESS_TEXT_BYTES];
    web->site = open_site(web, site, address, problem);
    if (web->site == NULL) {
        return false;
    }
    const char *scheme = site.tls ? "https" : "http";
    log_write(&settings->node.log, LOG_INFO, "API at %s://%s/v1/, and console at %s://%s/", scheme,
              address, scheme, address);
    if (!settings->websocket.is_given) {
        log_socket(&settings->node.log, &settings->web, address);
    }
    return true;
}

// Nobody is expected in crowds on a developer's own machine.
static void warn_of_few_files(const Settings *settings, int64_t files) {
    int64_t wanted = settings->node.engine.max_clients + FILES_KEPT + VISITORS_MAX +
                     (settings->web.is_given ? ADMITTED_MAX : 0);
    if (files < wanted) {
        log_write(
            &settings->node.log, settings->node.is_dev ? LOG_VERBOSE : LOG_WARNING,
            "this process may open %" PRId64 " files, so only %" PRId64
            " clients fit on WebSocket and the API; raise its hard limit (ulimit -Hn) to %" PRId64,
            files, files - FILES_KEPT, wanted);
    }
}

// Both addresses lead to one transport, and live on the same descriptors.
static bool start_sites(Web *web, const Settings *settings, int64_t files, Problem *problem) {
    if (files <= FILES_KEPT) {
        return fail(problem, "--web and --websocket need more than %d open files; see ulimit -Hn",
                    FILES_KEPT);
    }
    if (settings->tls_cert &&
        !(web->tls = tls_open(settings->tls_cert, settings->tls_key, problem))) {
        return false;
    }
    Node *node = web->routes.node;
    Transport *sockets = websocket_transport_create(WEBSOCKET_LINK_MARK, node_link_events(node));
    node->transport = transport_pair(node->transport, sockets, WEBSOCKET_LINK_MARK);
    WebSite site = {.limits = limits_for(files - FILES_KEPT),
                    .connection_count = &web->connections,
                    .socket_path = SOCKET_PATH,
                    .sockets = websocket_events(sockets)};
    if ((settings->web.is_given && !start_site(web, settings, site, problem)) ||
        (settings->websocket.is_given && !start_websocket(web, settings, site, problem))) {
        return false;
    }
    warn_of_few_files(settings, files);
    return true;
}

bool web_start(Web *web, Node *node, const Settings *settings) {
    web->routes.node = node;
    bool has_sites = settings->web.is_given || settings->websocket.is_given;
    if (!settings->http.is_given && !has_sites) {
        return true;
    }
    int64_t files = set_file_limit(node->settings.engine.max_clients);
    Problem problem;
    if ((settings->http.is_given && !start_monitor(web, settings, &problem)) ||
        (has_sites && !start_sites(web, settings, files, &problem))) {
        log_write(&settings->node.log, LOG_ERROR, "%s", problem.text);
        return false;
    }
    return true;
}

void web_reload(Web *web, const Log *log) {
    Problem problem;
    if (web->tls == NULL) {
        return;
    }
    if (tls_reload(web->tls, &problem)) {
        log_write(log, LOG_INFO, "reloaded the certificate");
    } else {
        log_write(log, LOG_ERROR, "%s; the old certificate stays", problem.text);
    }
}

void web_close(Web *web) {
    web_server_close(web->monitor);
    web_server_close(web->site);
    web_server_close(web->websocket);
}

void web_destroy(Web *web) {
    web_server_destroy(web->monitor);
    web_server_destroy(web->site);
    web_server_destroy(web->websocket);
    api_destroy(web->routes.api);
    tls_close(web->tls);
}
