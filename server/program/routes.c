#include "program/routes.h"

#include "program/console_files.h"
#include "program/metrics.h"

enum { LOGGED_NAME_BYTES_MAX = 200 };

static void say(WebResponse *response, WebStatus status, const char *line) {
    response->status = status;
    buffer_printf(&response->body, "%s\n", line);
}

static bool allow_only_reading(const WebRequest *request, WebResponse *response) {
    if (request->method == WEB_GET || request->method == WEB_HEAD) {
        return true;
    }
    say(response, WEB_WRONG_METHOD, "only GET and HEAD are served");
    response->header = "allow:";
    response->header_value = "GET, HEAD";
    return false;
}

void routes_answer_monitor(void *routes, const WebRequest *request, WebResponse *response) {
    const Node *node = ((const Routes *)routes)->node;
    bool is_serving = node->is_serving;
    if (!allow_only_reading(request, response)) {
        return;
    }
    if (slice_is(request->path, "/metrics")) {
        response->status = WEB_OK;
        response->content_type = "text/plain; version=0.0.4; charset=utf-8";
        metrics_print(&response->body, &node->stats, is_serving);
    } else if (slice_is(request->path, "/healthz")) {
        say(response, WEB_OK, "ok");
    } else if (slice_is(request->path, "/readyz")) {
        say(response, is_serving ? WEB_OK : WEB_UNAVAILABLE,
            is_serving ? "ok" : node_why_not_ready(node));
    } else {
        say(response, WEB_NOT_FOUND, "try /healthz, /readyz or /metrics");
    }
}

// Anyone can sign with a public secret. A browser lets any page open a WebSocket to loopback, and
// lets a page read all that is served there once the page's own name is made to resolve to it.
static bool allow_only_loopback(const Routes *routes, const WebRequest *request,
                                WebResponse *response) {
    const Node *node = routes->node;
    bool has_foreign_origin = request->origin.size && !origin_is_loopback(request->origin);
    bool has_foreign_host = request->host.size && !host_is_loopback(request->host);
    if (!secrets_are_public(&node->secrets) || !(has_foreign_origin || has_foreign_host)) {
        return true;
    }
    // A browser does not tell the page why it failed.
    Slice name = has_foreign_origin ? request->origin : request->host;
    name.size = MIN_OF(name.size, LOGGED_NAME_BYTES_MAX);
    log_write(
        &node->settings.log, LOG_WARNING,
        has_foreign_origin
            ? "refused a page from %.*s: with the development secret, it must come from loopback"
            : "refused a request for %.*s: with the development secret, it must name loopback",
        SLICE_ARGS(name));
    routes_refuse(NULL, WEB_FORBIDDEN,
                  "the development secret is in use, so the Host and the Origin must be loopback",
                  response);
    return false;
}

void routes_refuse(void *routes, WebStatus status, const char *cause, WebResponse *response) {
    (void)routes;
    api_refuse(status, cause, response);
}

void routes_answer_socket(void *routes, const WebRequest *request, WebResponse *response) {
    if (!slice_is(request->path, SOCKET_PATH)) {
        say(response, WEB_NOT_FOUND, "the WebSocket is at " SOCKET_PATH);
    } else if (!allow_only_reading(request, response)) {
        return;
    } else if (!request->wants_websocket) {
        say(response, WEB_UPGRADE_REQUIRED, "this is a WebSocket");
        response->header = "upgrade:";
        response->header_value = "websocket";
    } else if (allow_only_loopback(routes, request, response)) {
        response->status = WEB_UPGRADE;
    }
}

void routes_answer_web(void *routes, const WebRequest *request, WebResponse *response) {
    if (slice_is(request->path, SOCKET_PATH)) {
        routes_answer_socket(routes, request, response);
    } else if (!allow_only_loopback(routes, request, response)) {
        return;
    } else if (slice_starts_with(request->path, API_PREFIX)) {
        api_answer(((Routes *)routes)->api, request, response);
    } else if (allow_only_reading(request, response) &&
               !console_files_answer(request->path, response)) {
        say(response, WEB_NOT_FOUND, "the console is at /, and the WebSocket at " SOCKET_PATH);
    }
}
