#include "web/response.h"

#include <http_parser.h>
#include <inttypes.h>
#include <time.h>

// Every response has them, so that no route can forget one. A page may use its own server and
// nothing else, and no other site's page may frame, open or embed anything.
static const char SAFEGUARDS[] =
    "cache-control: no-store\r\n"
    "content-security-policy: default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; "
    "form-action 'none'; require-trusted-types-for 'script'\r\n"
    "cross-origin-opener-policy: same-origin\r\n"
    "cross-origin-resource-policy: same-origin\r\n"
    "referrer-policy: no-referrer\r\n"
    "x-content-type-options: nosniff\r\n";

// RFC 9110 has renamed one since http-parser was written.
const char *web_status_text(WebStatus status) {
    return status == WEB_TOO_LARGE ? "Content Too Large"
                                   : http_status_str((enum http_status)status);
}

static void put_date(Buffer *out) {
    struct tm now;
    char line[64];
    gmtime_r(&(time_t){time(NULL)}, &now);
    size_t size = strftime(line, sizeof line, "date: %a, %d %b %Y %H:%M:%S GMT\r\n", &now);
    buffer_append(out, (Slice){(const uint8_t *)line, size});
}

void response_put_head(Buffer *out, const WebResponse *response, Ending ending, int64_t idle_ms) {
    REQUIRE(response->status >= WEB_OK);
    buffer_printf(out, "HTTP/1.1 %d %s\r\ncontent-type: %s\r\n", (int)response->status,
                  web_status_text(response->status),
                  response->content_type ? response->content_type : "text/plain; charset=utf-8");
    put_date(out);
    if (ending == ENDS_BY_LENGTH) {
        buffer_printf(out, "content-length: %zu\r\n", response->body.size);
    } else { // nginx would hold a stream back until its buffer is full
        buffer_printf(out, "%sx-accel-buffering: no\r\n",
                      ending == ENDS_BY_CHUNKS ? "transfer-encoding: chunked\r\n" : "");
    }
    if (idle_ms) {
        buffer_printf(out, "keep-alive: timeout=%" PRId64 "\r\n", idle_ms / 1000);
    } else {
        buffer_append(out, slice_of("connection: close\r\n"));
    }
    if (response->header) {
        REQUIRE(strpbrk(response->header_value, "\r\n") == NULL);
        buffer_printf(out, "%s %s\r\n", response->header, response->header_value);
    }
    buffer_append(out, slice_of(SAFEGUARDS));
    buffer_append(out, slice_of("\r\n"));
}

WebResponse response_refusal(const WebSite *site, WebStatus status, const char *cause) {
    WebResponse response = {.status = status};
    if (site->refuse) {
        site->refuse(site->context, status, cause, &response);
    } else {
        buffer_printf(&response.body, "%s\n", cause);
    }
    return response;
}
