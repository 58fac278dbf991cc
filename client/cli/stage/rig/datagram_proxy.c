// The proxy for UDP. It loses, repeats and delays real datagrams, and leaves resending to the ends.
#include "base/bytes.h"
#include "loopback/loopback.h"
#include "rig/proxy_kind.h"

#include <arpa/inet.h>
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

typedef struct {
    Proxy proxy;
    Flow flows[FLOWS_MAX];
    size_t flows_made;
    LIST(Datagram) delayed; // by due time
} DatagramProxy;

static void drop_first(DatagramProxy *self, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_free(&self->delayed.at[i].bytes);
    }
    self->delayed.count -= count;
    if (count) {
        memmove(self->delayed.at, self->delayed.at + count, self->delayed.count * sizeof(Datagram));
    }
}

static void lose_all(Proxy *proxy) {
    DatagramProxy *self = (DatagramProxy *)proxy;
    drop_first(self, self->delayed.count);
}

static void release(Proxy *proxy) {
    DatagramProxy *self = (DatagramProxy *)proxy;
    for (size_t i = 0; i < MIN_OF(self->flows_made, FLOWS_MAX); i++) {
        close(self->flows[i].socket);
    }
    lose_all(proxy);
    free(self->delayed.at);
}

static void delay(DatagramProxy *self, int socket, uint16_t port, Slice bytes) {
    Datagram datagram = {proxy_draw_arrival_ms(&self->proxy), socket, port};
    buffer_append(&datagram.bytes, bytes);
    LIST_ADD(self->delayed, datagram);
    Datagram *at = &self->delayed.at[self->delayed.count - 1];
    for (; at > self->delayed.at && at[-1].due_ms > datagram.due_ms; at--) {
        at[0] = at[-1];
    }
    *at = datagram;
}

static void pass_on(DatagramProxy *self, int socket, uint16_t port, Slice bytes) {
    if (proxy_draw_loss(&self->proxy) || self->delayed.count >= DELAYED_MAX) {
        return;
    }
    delay(self, socket, port, bytes);
    if (proxy_draw_percent(&self->proxy, self->proxy.faults.dup)) {
        delay(self, socket, port, bytes);
    }
}

// The oldest flow makes way for a new one.
static const Flow *flow_for(DatagramProxy *self, uint16_t client_port) {
    for (const Flow *flow = self->flows; flow < self->flows + FLOWS_MAX; flow++) {
        if (flow->client_port == client_port) {
            return flow;
        }
    }
    Flow *flow = &self->flows[self->flows_made++ % FLOWS_MAX];
    if (flow->client_port) {
        close(flow->socket);
    }
    *flow = (Flow){client_port, loopback_socket(SOCK_DGRAM, 0)};
    return flow;
}

// With no flow, it reads the clients' side.
static void receive_all(DatagramProxy *self, const Flow *flow) {
    uint8_t bytes[DATAGRAM_BYTES_MAX];
    struct sockaddr_in from = {0};
    ssize_t size = 0;
    while ((size = recvfrom(flow ? flow->socket : self->proxy.front, bytes, sizeof bytes, 0,
                            (struct sockaddr *)&from, &(socklen_t){sizeof from})) > 0) {
        Slice datagram = {bytes, (size_t)size};
        if (flow) {
            pass_on(self, self->proxy.front, flow->client_port, datagram);
        } else {
            pass_on(self, flow_for(self, ntohs(from.sin_port))->socket, self->proxy.server_port,
                    datagram);
        }
    }
}

static void forward(Proxy *proxy) {
    DatagramProxy *self = (DatagramProxy *)proxy;
    for (size_t i = 0; i < MIN_OF(self->flows_made, FLOWS_MAX); i++) {
        receive_all(self, &self->flows[i]);
    }
    receive_all(self, NULL);
    int64_t now_ms = steady_ms();
    size_t sent = 0;
    for (; sent < self->delayed.count && self->delayed.at[sent].due_ms <= now_ms; sent++) {
        const Datagram *datagram = &self->delayed.at[sent];
        struct sockaddr_in to = loopback_address(datagram->port);
        sendto(datagram->socket, datagram->bytes.data, datagram->bytes.size, 0,
               (struct sockaddr *)&to, sizeof to);
    }
    drop_first(self, sent);
}

static void watch(const Proxy *proxy, PollSet *set) {
    const DatagramProxy *self = (const DatagramProxy *)proxy;
    for (size_t i = 0; i < MIN_OF(self->flows_made, FLOWS_MAX); i++) {
        poll_set_file(set, self->flows[i].socket);
    }
    if (self->delayed.count) {
        poll_set_until(set, self->delayed.at[0].due_ms);
    }
}

Proxy *datagram_proxy_create(uint16_t server_port, uint64_t seed, Problem *problem) {
    static const ProxyKind KIND = {SOCK_DGRAM, forward, watch, lose_all, .release = release};
    return proxy_create(&KIND, sizeof(DatagramProxy), server_port, seed, problem);
}
