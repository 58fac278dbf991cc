// A UDP proxy on loopback, between one actor and the server. It loses, repeats and delays real
// datagrams, both ways, as a seed decides.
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

Proxy *proxy_create(uint16_t server_port, uint64_t seed, Problem *problem);
// Accepts NULL.
void proxy_destroy(Proxy *proxy);
uint16_t proxy_port(const Proxy *proxy);

// A cut also drops what is on its way.
void proxy_set_faults(Proxy *proxy, NetFaults faults);
// False for NULL.
bool proxy_is_cut(const Proxy *proxy);

void proxy_forward(Proxy *proxy);
void proxy_watch(const Proxy *proxy, PollSet *set);

// A non-blocking UDP socket bound to that port of 127.0.0.1, or with 0 to a free one; -1 on
// failure.
int loopback_socket(uint16_t port);

#endif
