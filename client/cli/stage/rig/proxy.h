// A proxy on loopback, between one actor and the server. It makes a bad network of it, both ways,
// as a seed decides.
#ifndef COFFER_PROXY_H
#define COFFER_PROXY_H

#include "base/problem.h"
#include "stage/poll_set.h"

typedef struct Proxy Proxy;

typedef struct {
    bool is_cut;
    int64_t loss; // percent
    int64_t dup;
    int64_t delay; // ms
    int64_t jitter;
} NetFaults;

// For UDP, and for TCP. NULL on failure.
Proxy *datagram_proxy_create(uint16_t server_port, uint64_t seed, Problem *problem);
Proxy *stream_proxy_create(uint16_t server_port, uint64_t seed, Problem *problem);
// Accepts NULL.
void proxy_destroy(Proxy *proxy);
uint16_t proxy_port(const Proxy *proxy);

// A cut also loses what is on its way.
void proxy_set_faults(Proxy *proxy, NetFaults faults);
// False for NULL.
bool proxy_is_cut(const Proxy *proxy);
// The newest client has stopped, so what it has lost will never be sent again. Accepts NULL.
void proxy_abandon(Proxy *proxy);

void proxy_forward(Proxy *proxy);
void proxy_watch(const Proxy *proxy, PollSet *set);

#endif
