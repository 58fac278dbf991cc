#include "web/http.h"

#include <libwebsockets.h>

enum { RESPONSE_HEADER_BYTES_MAX = 1024 };

static WebMethod method_of(int method) {
    switch (method) {
    case LWSHUMETH_GET:
        return WEB_GET;
    case LWSHUMETH_HEAD:
        return WEB_HEAD;
    case LWSHUMETH_POST:
        return WEB_POST;
    default:
        return WEB_OTHER_METHOD;
    }
}

static bool add_header(struct lws *wsi, const char *name, const char *value, uint8_t **at,
                       uint8_t *end) {
    return lws_add_http_header_by_name(wsi, (const uint8_t *)name, (const uint8_t *)value,
                                       (int)strlen(value), at, end) == 0;
}

// The library keeps what the socket does not take, and sends it before it closes.
static void write_response(struct lws *wsi, const WebResponse *response, bool has_body) {
    Buffer out = {0};
    uint8_t *at = buffer_extend(&out, LWS_PRE + RESPONSE_HEADER_BYTES_MAX) + LWS_PRE;
    uint8_t *end = at + RESPONSE_HEADER_BYTES_MAX;
    bool fits = lws_add_http_common_headers(wsi, response->status, response->content_type,
                                            response->body.size, &at, end) == 0 &&
                add_header(wsi, "connection:", "close", &at, end) &&
                (!response->header ||
                 add_header(wsi, response->header, response->header_value, &at, end)) &&
                lws_finalize_http_header(wsi, &at, end) == 0;
    REQUIRE(fits);
    out.size = (size_t)(at - out.data);
    if (has_body) {
        buffer_append(&out, buffer_slice(&response->body));
    }
    lws_write(wsi, out.data + LWS_PRE, out.size - LWS_PRE, LWS_WRITE_HTTP_FINAL);
    buffer_free(&out);
}

bool http_serve(struct lws *wsi, const WebSite *site, bool wants_websocket) {
    char *path = NULL;
    int path_size = 0;
    WebMethod method = method_of(lws_http_get_uri_and_method(wsi, &path, &path_size));
    char origin[HEADER_BYTES_MAX];
    int origin_size = lws_hdr_copy(wsi, origin, sizeof origin, WSI_TOKEN_ORIGIN);
    if (path == NULL || origin_size < 0) {
        return false;
    }
    WebRequest request = {method,
                          {(const uint8_t *)path, (size_t)path_size},
                          {(const uint8_t *)origin, (size_t)origin_size},
                          wants_websocket && method == WEB_GET};
    WebResponse response = {.content_type = "text/plain; charset=utf-8"};
    site->answer(site->context, &request, &response);
    if (response.status == WEB_UPGRADE) {
        REQUIRE(request.wants_websocket);
    } else {
        write_response(wsi, &response, method != WEB_HEAD);
    }
    buffer_free(&response.body);
    return response.status == WEB_UPGRADE;
}
