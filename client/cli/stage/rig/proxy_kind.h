// What the two kinds of proxy share.
#ifndef COFFER_PROXY_KIND_H
#define COFFER_PROXY_KIND_H

#include "rig/proxy.h"

typedef struct {
    int socket_type;
    void (*forward)(Proxy *proxy);
    void (*watch)(const Proxy *proxy, PollSet *set);
    void (*lose_all)(Proxy *proxy); // that is on its way
    void (*abandon)(Proxy *proxy);  // NULL if the proxy sends nothing again for its clients
    void (*release)(Proxy *proxy);  // all that the kind has added
} ProxyKind;

// A kind's own struct starts with this.
struct Proxy {
    const ProxyKind *kind;
    int front; // the socket that clients reach
    uint16_t server_port;
    NetFaults faults;
    uint64_t random;
};

// `size` is that of the kind's own struct, whose other fields are zero. NULL on failure.
Proxy *proxy_create(const ProxyKind *kind, size_t size, uint16_t server_port, uint64_t seed,
                    Problem *problem);

// The fate of one packet.
bool proxy_draw_percent(Proxy *proxy, int64_t percent);
bool proxy_draw_loss(Proxy *proxy);
int64_t proxy_draw_arrival_ms(Proxy *proxy);

#endif
