#include "web/web_address.h"

#include "base/text.h"
#include "net/address.h"

#include <arpa/inet.h>
#include <ctype.h>

// `family` is AF_INET or AF_INET6. A host with any other text around its digits is refused.
static bool read_numeric_host(Slice host, int family, WebAddress *address) {
    char text[INET6_ADDRSTRLEN];
    if (host.size == 0 || host.size >= sizeof text || memchr(host.data, 0, host.size)) {
        return false;
    }
    slice_copy_text(host, text, sizeof text);
    *address = (WebAddress){.v6 = {.sin6_family = (sa_family_t)family}};
    void *bytes = family == AF_INET ? (void *)&address->v4.sin_addr : &address->v6.sin6_addr;
    return inet_pton(family, text, bytes) == 1;
}

// Takes all before the first `end` off the front, or everything if there is none.
static Slice take_until(Slice *text, char end) {
    const uint8_t *found = text->size ? memchr(text->data, end, text->size) : NULL;
    Slice taken = {text->data, found ? (size_t)(found - text->data) : text->size};
    *text = slice_from(*text, taken.size);
    return taken;
}

static bool take_ipv6(Slice *text, WebAddress *address) {
    return slice_strip(text, "[") && read_numeric_host(take_until(text, ']'), AF_INET6, address) &&
           slice_strip(text, "]");
}

static bool read_port(Slice text, uint16_t *port) {
    int64_t number = 0;
    bool is_read = slice_strip(&text, ":") && text.size && isdigit(text.data[0]) &&
                   text_to_int(text, &number) && number <= UINT16_MAX;
    *port = is_read ? htons((uint16_t)number) : 0;
    return is_read;
}

bool web_address_parse(const char *text, WebAddress *address, Problem *problem) {
    Slice rest = slice_of(text);
    if (strchr(text, ':') != strrchr(text, ':') || text[0] == '[') {
        return (take_ipv6(&rest, address) && read_port(rest, &address->v6.sin6_port)) ||
               fail(problem, "\"%s\" is not HOST:PORT, or an IPv6 address as in [::1]:PORT", text);
    }
    Address found;
    if (!address_parse(text, &found, problem)) {
        return false;
    }
    *address = (WebAddress){
        .v4 = {.sin_family = AF_INET, .sin_port = htons(found.port), .sin_addr = {found.host}}};
    return true;
}

void web_address_text(const WebAddress *address, char text[WEB_ADDRESS_TEXT_BYTES]) {
    char host[INET6_ADDRSTRLEN];
    if (address->any.sa_family == AF_INET) {
        inet_ntop(AF_INET, &address->v4.sin_addr, host, sizeof host);
        snprintf(text, WEB_ADDRESS_TEXT_BYTES, "%s:%u", host, ntohs(address->v4.sin_port));
    } else {
        inet_ntop(AF_INET6, &address->v6.sin6_addr, host, sizeof host);
        snprintf(text, WEB_ADDRESS_TEXT_BYTES, "[%s]:%u", host, ntohs(address->v6.sin6_port));
    }
}

uint16_t web_address_port(const WebAddress *address) {
    return ntohs(address->any.sa_family == AF_INET ? address->v4.sin_port : address->v6.sin6_port);
}

WebAddress web_address_to_dial(const WebAddress *listener) {
    bool is_on_all = listener->any.sa_family == AF_INET
                         ? listener->v4.sin_addr.s_addr == INADDR_ANY
                         : IN6_IS_ADDR_UNSPECIFIED(&listener->v6.sin6_addr);
    WebAddress loopback = {.v4 = {.sin_family = AF_INET,
                                  .sin_port = htons(web_address_port(listener)),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}}};
    return is_on_all ? loopback : *listener;
}

bool web_address_is_loopback(const WebAddress *address) {
    if (address->any.sa_family == AF_INET) {
        return ntohl(address->v4.sin_addr.s_addr) >> 24 == 127;
    }
    const struct in6_addr *host = &address->v6.sin6_addr;
    return IN6_IS_ADDR_LOOPBACK(host) || (IN6_IS_ADDR_V4MAPPED(host) && host->s6_addr[12] == 127);
}

static bool take_loopback_host(Slice *text) {
    WebAddress address;
    if (slice_starts_with(*text, "[")) {
        return take_ipv6(text, &address) && web_address_is_loopback(&address);
    }
    Slice host = take_until(text, ':');
    return slice_is(host, "localhost") ||
           (read_numeric_host(host, AF_INET, &address) && web_address_is_loopback(&address));
}

bool host_is_loopback(Slice host) {
    uint16_t port = 0;
    return take_loopback_host(&host) && (host.size == 0 || read_port(host, &port));
}

bool origin_is_loopback(Slice origin) {
    return (slice_strip(&origin, "http://") || slice_strip(&origin, "https://")) &&
           host_is_loopback(origin);
}
