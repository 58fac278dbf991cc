// The address of a server's WebSocket: ws://HOST[:PORT][/PATH], or the same with wss.
#ifndef COFFER_WEBSOCKET_URL_H
#define COFFER_WEBSOCKET_URL_H

#include "base/problem.h"

#include <stdint.h>

enum { URL_HOST_BYTES_MAX = 253, URL_PATH_BYTES_MAX = 1024 };

typedef struct {
    bool is_secure;
    uint16_t port;
    char host[URL_HOST_BYTES_MAX + 1];                    // an IPv6 address has no brackets here
    char authority[URL_HOST_BYTES_MAX + sizeof ":65535"]; // as it was written, for the Host header
    char path[URL_PATH_BYTES_MAX + 1];
} WebsocketUrl;

// Whether the address is meant as a URL, though it may be a bad one.
bool address_is_url(const char *address);
// With no path, or only "/", the path is the usual one.
bool websocket_url_parse(const char *text, WebsocketUrl *url, Problem *problem);

#endif
