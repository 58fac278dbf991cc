#include "loopback/loopback.h"
#include "rig/proxy_kind.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

Proxy *proxy_create(const ProxyKind *kind, size_t size, uint16_t server_port, uint64_t seed,
                    Problem *problem) {
    int front = loopback_socket(kind->socket_type, 0);
    if (front < 0) {
        fail(problem, "cannot open a socket for the proxy: %s", strerror(errno));
        return NULL;
    }
    Proxy *proxy = alloc_zeroed(1, size);
    *proxy = (Proxy){kind, front, server_port, .random = seed};
    return proxy;
}

void proxy_destroy(Proxy *proxy) {
    if (proxy) {
        proxy->kind->release(proxy);
        close(proxy->front);
        free(proxy);
    }
}

uint16_t proxy_port(const Proxy *proxy) {
    return loopback_port(proxy->front);
}

void proxy_set_faults(Proxy *proxy, NetFaults faults) {
    proxy_forward(proxy); // what was sent before meets the faults of before
    proxy->faults = faults;
    if (faults.is_cut) {
        proxy->kind->lose_all(proxy);
    }
}

bool proxy_is_cut(const Proxy *proxy) {
    return proxy && proxy->faults.is_cut;
}

void proxy_abandon(Proxy *proxy) {
    if (proxy && proxy->kind->abandon) {
        proxy_forward(proxy);
        proxy->kind->abandon(proxy);
    }
}

void proxy_forward(Proxy *proxy) {
    proxy->kind->forward(proxy);
}

void proxy_watch(const Proxy *proxy, PollSet *set) {
    poll_set_file(set, proxy->front);
    proxy->kind->watch(proxy, set);
}

// SplitMix64, reduced to 0 .. bound - 1.
static int64_t draw(Proxy *proxy, int64_t bound) {
    uint64_t value = proxy->random += UINT64_C(0x9e3779b97f4a7c15);
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return (int64_t)((value ^ (value >> 31)) % (uint64_t)bound);
}

bool proxy_draw_percent(Proxy *proxy, int64_t percent) {
    return draw(proxy, 100) < percent;
}

bool proxy_draw_loss(Proxy *proxy) {
    return proxy->faults.is_cut || proxy_draw_percent(proxy, proxy->faults.loss);
}

int64_t proxy_draw_arrival_ms(Proxy *proxy) {
    return steady_ms() + proxy->faults.delay + draw(proxy, proxy->faults.jitter + 1);
}
