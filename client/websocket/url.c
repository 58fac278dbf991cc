#include "websocket/url.h"

#include "base/bytes.h"
#include "base/text.h"

#include <arpa/inet.h>

#define DIGITS "0123456789"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz" DIGITS "-._"
#define PATH_CHARACTERS NAME_CHARACTERS "~!$&'()*+,;=:@%/?"

bool address_is_url(const char *address) {
    return strstr(address, "://") != NULL;
}

// This and read_port each take their part from the front of `*rest`.
static bool read_host(const char **rest, WebsocketUrl *url) {
    bool is_ipv6 = **rest == '[';
    const char *host = *rest + is_ipv6;
    size_t size = is_ipv6 ? strcspn(host, "]") : strspn(host, NAME_CHARACTERS);
    if (size == 0 || size > URL_HOST_BYTES_MAX || (is_ipv6 && host[size] != ']')) {
        return false;
    }
    slice_copy_text((Slice){(const uint8_t *)host, size}, url->host, sizeof url->host);
    *rest = host + size + is_ipv6;
    return !is_ipv6 || inet_pton(AF_INET6, url->host, &(struct in6_addr){0}) == 1;
}

static bool read_port(const char **rest, WebsocketUrl *url) {
    int64_t port = url->is_secure ? 443 : 80;
    if (**rest == ':') {
        Slice digits = {(const uint8_t *)*rest + 1, strspn(*rest + 1, DIGITS)};
        if (digits.size > strlen("65535") || !text_to_int(digits, &port)) {
            return false;
        }
        *rest += 1 + digits.size;
    }
    url->port = (uint16_t)port;
    return port >= 1 && port <= UINT16_MAX;
}

static bool read_path(const char *rest, WebsocketUrl *url) {
    const char *path = *rest == '\0' || strcmp(rest, "/") == 0 ? "/v1/socket" : rest;
    size_t size = strspn(path, PATH_CHARACTERS);
    if (*path != '/' || path[size] != '\0' || size > URL_PATH_BYTES_MAX) {
        return false;
    }
    slice_copy_text(slice_of(path), url->path, sizeof url->path);
    return true;
}

bool websocket_url_parse(const char *text, WebsocketUrl *url, Problem *problem) {
    Slice after_scheme = slice_of(text);
    *url = (WebsocketUrl){.is_secure = slice_strip(&after_scheme, "wss://")};
    if (!url->is_secure && !slice_strip(&after_scheme, "ws://")) {
        return fail(problem, "a URL must start with ws:// or wss://");
    }
    const char *authority = (const char *)after_scheme.data;
    const char *rest = authority;
    if (!read_host(&rest, url)) {
        return fail(problem, "the URL's host is not a name, an IPv4 address, or an IPv6 address "
                             "in brackets");
    }
    if (!read_port(&rest, url)) {
        return fail(problem, "the URL's port is not from 1 to 65535");
    }
    slice_copy_text((Slice){after_scheme.data, (size_t)(rest - authority)}, url->authority,
                    sizeof url->authority);
    return read_path(rest, url) ||
           fail(problem, "after its host and port, the URL may only have a path of up to %d bytes",
                URL_PATH_BYTES_MAX);
}
