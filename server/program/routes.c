#include "program/routes.h"

#include "program/metrics.h"
#include "program/node.h"

enum { LOGGED_ORIGIN_BYTES_MAX = 200 };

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

static const char *why_not_ready(const Node *node) {
    if (node->is_stopping) {
        return "stopping";
    }
    if (node->is_standing_by) {
        return "standing by";
    }
    return node->has_served || *node->last_complaint.text ? "the store is failing" : "starting";
}

void routes_answer_monitor(void *node, const WebRequest *request, WebResponse *response) {
    bool is_serving = ((const Node *)node)->is_serving;
    if (!allow_only_reading(request, response)) {
        return;
    }
    if (slice_is(request->path, "/metrics")) {
        response->status = WEB_OK;
        response->content_type = "text/plain; version=0.0.4; charset=utf-8";
        metrics_print(&response->body, &((const Node *)node)->stats, is_serving);
    } else if (slice_is(request->path, "/healthz")) {
        say(response, WEB_OK, "ok");
    } else if (slice_is(request->path, "/readyz")) {
        say(response, is_serving ? WEB_OK : WEB_UNAVAILABLE,
            is_serving ? "ok" : why_not_ready(node));
    } else {
        say(response, WEB_NOT_FOUND, "try /healthz, /readyz or /metrics");
    }
}

// A browser lets any page open a WebSocket to loopback, and anyone can sign with a public secret.
static bool is_welcome(const Node *node, Slice origin) {
    if (origin.size == 0 || !secrets_are_public(&node->secrets) || origin_is_loopback(origin)) {
        return true;
    }
    // A browser does not tell the page why it failed.
    origin.size = MIN_OF(origin.size, LOGGED_ORIGIN_BYTES_MAX);
    log_write(&node->settings.log, LOG_WARNING,
              "refused a page from %.*s: with the development secret, it must come from loopback",
              SLICE_ARGS(origin));
    return false;
}

void routes_answer_web(void *node, const WebRequest *request, WebResponse *response) {
    if (!slice_is(request->path, SOCKET_PATH)) {
        say(response, WEB_NOT_FOUND, "the WebSocket is at " SOCKET_PATH);
    } else if (!allow_only_reading(request, response)) {
        return;
    } else if (!request->wants_websocket) {
        say(response, WEB_UPGRADE_REQUIRED, "this is a WebSocket");
        response->header = "upgrade:";
        response->header_value = "websocket";
    } else if (!is_welcome(node, request->origin)) {
        say(response, WEB_FORBIDDEN,
            "the development secret is in use, so only pages from loopback may connect");
    } else {
        response->status = WEB_UPGRADE;
    }
}
