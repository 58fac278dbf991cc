#include "rig/proxy.h"

#include "base/bytes.h"

#include <arpa/inet.h>
#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { FLOWS_MAX = 8, DATAGRAM_BYTES_MAX = 4096, DELAYED_MAX = 16384 };

// Each of the client's sockets gets one of ours, as behind a NAT.
typedef struct {
    uint16_t client_port; // 0 if unused
    int socket;
} Flow;

typedef struct {
    int64_t due_ms;
    int socket;
    uint16_t port;
    Buffer bytes;
} Datagram;

struct Proxy {
    int front;
    uint16_t server_port;
    Flow flows[FLOWS_MAX];
    size_t flows_made;
    NetFaults faults;
    uint64_t random;
    LIST(Datagram) delayed; // by due time
};

static struct sockaddr_in loopback(uint16_t port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

int loopback_socket(uint16_t port) {
    struct sockaddr_in address = loopback(port);
    int file = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (file >= 0 && bind(file, (struct sockaddr *)&address, sizeof address) != 0) {
        close(file);
        return -1;
    }
    return file;
}

Proxy *proxy_create(uint16_t server_port, uint64_t seed, Problem *problem) {
    int front = loopback_socket(0);
    if (front < 0) {
        fail(problem, "cannot open a socket for the proxy: %s", strerror(errno));
        return NULL;
    }
    Proxy *proxy = NEW(Proxy);
    *proxy = (Proxy){.front = front, .server_port = server_port, .random = seed};
    return proxy;
}

static void drop_first(Proxy *proxy, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_free(&proxy->delayed.at[i].bytes);
    }
    proxy->delayed.count -= count;
    if (count) {
        memmove(proxy->delayed.at, proxy->delayed.at + count,
                proxy->delayed.count * sizeof(Datagram));
    }
}

void proxy_destroy(Proxy *proxy) {
    if (proxy == NULL) {
        return;
    }
    for (size_t i = 0; i < MIN_OF(proxy->flows_made, FLOWS_MAX); i++) {
        close(proxy->flows[i].socket);
    }
    close(proxy->front);
    drop_first(proxy, proxy->delayed.count);
    free(proxy->delayed.at);
    free(proxy);
}

uint16_t proxy_port(const Proxy *proxy) {
    struct sockaddr_in address = {0};
    getsockname(proxy->front, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return ntohs(address.sin_port);
}

void proxy_set_faults(Proxy *proxy, NetFaults faults) {
    proxy_forward(proxy); // what was sent before meets the faults of before
    proxy->faults = faults;
    drop_first(proxy, faults.is_cut ? proxy->delayed.count : 0);
}

bool proxy_is_cut(const Proxy *proxy) {
    return proxy && proxy->faults.is_cut;
}

// SplitMix64, reduced to 0 .. bound - 1.
static int64_t draw(Proxy *proxy, int64_t bound) {
    uint64_t value = proxy->random += UINT64_C(0x9e3779b97f4a7c15);
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return (int64_t)((value ^ (value >> 31)) % (uint64_t)bound);
}

static void delay(Proxy *proxy, int socket, uint16_t port, Slice bytes) {
    Datagram datagram = {steady_ms() + proxy->faults.delay + draw(proxy, proxy->faults.jitter + 1),
                         socket, port};
    buffer_append(&datagram.bytes, bytes);
    LIST_ADD(proxy->delayed, datagram);
    Datagram *at = &proxy->delayed.at[proxy->delayed.count - 1];
    for (; at > proxy->delayed.at && at[-1].due_ms > datagram.due_ms; at--) {
        at[0] = at[-1];
    }
    *at = datagram;
}

static void pass_on(Proxy *proxy, int socket, uint16_t port, Slice bytes) {
    if (proxy->faults.is_cut || draw(proxy, 100) < proxy->faults.loss ||
        proxy->delayed.count >= DELAYED_MAX) {
        return;
    }
    delay(proxy, socket, port, bytes);
    if (draw(proxy, 100) < proxy->faults.dup) {
        delay(proxy, socket, port, bytes);
    }
}

// The oldest flow makes way for a new one.
static const Flow *flow_for(Proxy *proxy, uint16_t client_port) {
    for (const Flow *flow = proxy->flows; flow < proxy->flows + FLOWS_MAX; flow++) {
        if (flow->client_port == client_port) {
            return flow;
        }
    }
    Flow *flow = &proxy->flows[proxy->flows_made++ % FLOWS_MAX];
    if (flow->client_port) {
        close(flow->socket);
    }
    *flow = (Flow){client_port, loopback_socket(0)};
    return flow;
}

// With no flow, it reads the clients' side.
static void receive_all(Proxy *proxy, const Flow *flow) {
    uint8_t bytes[DATAGRAM_BYTES_MAX];
    struct sockaddr_in from = {0};
    ssize_t size = 0;
    while ((size = recvfrom(flow ? flow->socket : proxy->front, bytes, sizeof bytes, 0,
                            (struct sockaddr *)&from, &(socklen_t){sizeof from})) > 0) {
        Slice datagram = {bytes, (size_t)size};
        if (flow) {
            pass_on(proxy, proxy->front, flow->client_port, datagram);
        } else {
            pass_on(proxy, flow_for(proxy, ntohs(from.sin_port))->socket, proxy->server_port,
                    datagram);
        }
    }
}

void proxy_forward(Proxy *proxy) {
    for (size_t i = 0; i < MIN_OF(proxy->flows_made, FLOWS_MAX); i++) {
        receive_all(proxy, &proxy->flows[i]);
    }
    receive_all(proxy, NULL);
    int64_t now_ms = steady_ms();
    size_t sent = 0;
    for (; sent < proxy->delayed.count && proxy->delayed.at[sent].due_ms <= now_ms; sent++) {
        const Datagram *datagram = &proxy->delayed.at[sent];
        struct sockaddr_in to = loopback(datagram->port);
        sendto(datagram->socket, datagram->bytes.data, datagram->bytes.size, 0,
               (struct sockaddr *)&to, sizeof to);
    }
    drop_first(proxy, sent);
}

void proxy_watch(const Proxy *proxy, PollSet *set) {
    poll_set_file(set, proxy->front);
    for (size_t i = 0; i < MIN_OF(proxy->flows_made, FLOWS_MAX); i++) {
        poll_set_file(set, proxy->flows[i].socket);
    }
    if (proxy->delayed.count) {
        poll_set_until(set, proxy->delayed.at[0].due_ms);
    }
}
