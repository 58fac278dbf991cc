#include "program/uv_http.h"

#include "program/metrics.h"

#include <errno.h>
#include <microhttpd.h>
#include <string.h>

enum { CONNECTIONS_MAX = 64, IDLE_SECONDS_MAX = 5 };

struct Http {
    const Node *node;
    struct MHD_Daemon *daemon;
    uv_poll_t events;
    uv_timer_t timeout;
};

static unsigned route(const Node *node, const char *method, const char *url, Buffer *body) {
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        buffer_printf(body, "only GET and HEAD are served\n");
        return MHD_HTTP_METHOD_NOT_ALLOWED;
    }
    if (strcmp(url, "/metrics") == 0) {
        metrics_print(body, &node->stats, node->is_serving);
        return MHD_HTTP_OK;
    }
    if (strcmp(url, "/healthz") == 0 || (strcmp(url, "/readyz") == 0 && node->is_serving)) {
        buffer_printf(body, "ok\n");
        return MHD_HTTP_OK;
    }
    if (strcmp(url, "/readyz") == 0) {
        buffer_printf(body, "%s\n",
                      node->is_stopping                                ? "stopping"
                      : node->is_standing_by                           ? "standing by"
                      : node->has_served || *node->last_complaint.text ? "the store is failing"
                                                                       : "starting");
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    }
    buffer_printf(body, "try /healthz, /readyz or /metrics\n");
    return MHD_HTTP_NOT_FOUND;
}

static enum MHD_Result
respond(void *context, struct MHD_Connection *connection, const char *url, const char *method,
        const char *version, const char *upload,
        size_t *upload_size, // NOLINT(readability-non-const-parameter): MHD's type
        void **state) {
    (void)version;
    (void)upload;
    (void)upload_size;
    (void)state;
    Buffer body = {0};
    unsigned status = route(((Http *)context)->node, method, url, &body);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body.size, body.data, MHD_RESPMEM_MUST_COPY);
    REQUIRE(response != NULL);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE,
                            "text/plain; version=0.0.4; charset=utf-8");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    buffer_free(&body);
    return result;
}

static void on_timeout(uv_timer_t *timer) {
    Http *http = timer->data;
    MHD_run(http->daemon);
    MHD_UNSIGNED_LONG_LONG wait_ms = 0;
    if (MHD_get_timeout(http->daemon, &wait_ms) == MHD_YES) {
        uv_timer_start(timer, on_timeout, MAX_OF(wait_ms, 1), 0);
    }
}

static void on_events(uv_poll_t *events, int status, int kinds) {
    (void)status;
    (void)kinds;
    on_timeout(&((Http *)events->data)->timeout);
}

Http *http_start(Node *node) {
    Address address = node->settings.http;
    struct sockaddr_in bound = {
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {address.host}};
    Http *http = NEW(Http);
    *http = (Http){.node = node, .events.data = http, .timeout.data = http};
    http->daemon = MHD_start_daemon(MHD_USE_EPOLL, address.port, NULL, NULL, respond, http,
                                    MHD_OPTION_SOCK_ADDR, &bound, MHD_OPTION_CONNECTION_LIMIT,
                                    (unsigned)CONNECTIONS_MAX, MHD_OPTION_CONNECTION_TIMEOUT,
                                    (unsigned)IDLE_SECONDS_MAX, MHD_OPTION_END);
    int cause = errno;
    char text[ADDRESS_TEXT_BYTES];
    address.port = http->daemon ? MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_BIND_PORT)->port
                                : address.port;
    address_text(address, text);
    if (http->daemon == NULL) {
        log_write(&node->settings.log, LOG_ERROR, "cannot serve HTTP on %s: %s", text,
                  strerror(cause));
        free(http);
        return NULL;
    }
    log_write(&node->settings.log, LOG_INFO, "health and metrics at http://%s", text);
    uv_timer_init(node->loop, &http->timeout);
    uv_poll_init(node->loop, &http->events,
                 MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_start(&http->events, UV_READABLE, on_events);
    return http;
}

void http_destroy(Http *http) {
    if (http) {
        MHD_stop_daemon(http->daemon);
        free(http);
    }
}
