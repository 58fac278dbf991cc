// ENet has no hook for its I/O, so this program's own sendmsg and recvmsg stand in for the C
// library's. Outside port_serve and port_flush_host they only make the system call.
#include "port/port.h"

#include "base/alloc.h"

#include <errno.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    DATAGRAM_BYTES_MAX = ENET_PROTOCOL_MAXIMUM_MTU,
    STRIDE =
        DATAGRAM_BYTES_MAX + 64, // so that their starts do not compete for one set of the cache
};

typedef struct {
    struct mmsghdr headers[PORT_BATCH];
    struct iovec vectors[PORT_BATCH];
    struct sockaddr_in addresses[PORT_BATCH];
    uint8_t bytes[PORT_BATCH * STRIDE];
} DatagramBatch;

struct Port {
    ENetSocket socket;
    LinkClock clock;
    Datagram arrived[PORT_BATCH];
    Datagram *unread; // by the host that is being served
    unsigned leaving;
    size_t leaving_bytes;
    DatagramBatch in;
    DatagramBatch out;
};

static _Thread_local Port *in_use;

static void prepare(DatagramBatch *batch) {
    for (size_t i = 0; i < PORT_BATCH; i++) {
        batch->vectors[i] = (struct iovec){batch->bytes + i * STRIDE, DATAGRAM_BYTES_MAX};
        batch->headers[i].msg_hdr = (struct msghdr){.msg_name = &batch->addresses[i],
                                                    .msg_namelen = sizeof batch->addresses[i],
                                                    .msg_iov = &batch->vectors[i],
                                                    .msg_iovlen = 1};
    }
}

Port *port_open(ENetAddress address) {
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL || enet_socket_bind(socket, &address) < 0) {
        int cause = errno;
        enet_socket_destroy(socket);
        errno = cause;
        return NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    link_enlarge_buffers(socket);
    Port *port = NEW(Port);
    port->socket = socket;
    prepare(&port->in);
    prepare(&port->out);
    return port;
}

void port_close(Port *port) {
    enet_socket_destroy(port->socket);
    free(port);
}

ENetSocket port_socket(const Port *port) {
    return port->socket;
}

ENetAddress port_address(const Port *port) {
    ENetAddress address = {0};
    enet_socket_get_address(port->socket, &address);
    return address;
}

int64_t port_buffer_bytes(const Port *port) {
    int bytes = 0;
    getsockopt(port->socket, SOL_SOCKET, SO_RCVBUF, &bytes, &(socklen_t){sizeof bytes});
    return bytes / 2; // Linux doubles what it grants, for its own bookkeeping
}

ENetHost *port_host_create(Port *port, size_t peers, size_t inbound_bytes_max) {
    ENetHost *host = link_host_create(peers, inbound_bytes_max);
    if (host) {
        enet_socket_destroy(host->socket);
        host->socket = port->socket;
    }
    return host;
}

void port_host_destroy(ENetHost *host) {
    if (host) {
        host->socket = ENET_SOCKET_NULL;
        enet_host_destroy(host);
    }
}

Datagram *port_receive(Port *port) {
    DatagramBatch *in = &port->in;
    Datagram *first = NULL;
    for (int i = recvmmsg(port->socket, in->headers, PORT_BATCH, MSG_DONTWAIT, NULL); i-- > 0;) {
        if (!(in->headers[i].msg_hdr.msg_flags & MSG_TRUNC)) {
            ENetAddress from = {in->addresses[i].sin_addr.s_addr, ntohs(in->addresses[i].sin_port)};
            port->arrived[i] =
                (Datagram){from, in->vectors[i].iov_base, in->headers[i].msg_len, first};
            first = &port->arrived[i];
        }
    }
    return first;
}

// One that cannot be sent is lost, as it might be on the way.
void port_send(Port *port) {
    for (unsigned done = 0; done < port->leaving;) {
        int sent =
            sendmmsg(port->socket, port->out.headers + done, port->leaving - done, MSG_NOSIGNAL);
        done += sent > 0 ? (unsigned)sent : 1;
    }
    port->leaving = 0;
    port->leaving_bytes = 0;
}

static ssize_t gather(Port *port, const struct msghdr *message) {
    if (port->leaving == PORT_BATCH) {
        port_send(port);
    }
    DatagramBatch *out = &port->out;
    struct iovec whole = {out->bytes + port->leaving_bytes, 0};
    for (const struct iovec *part = message->msg_iov; part < message->msg_iov + message->msg_iovlen;
         part++) {
        REQUIRE(whole.iov_len + part->iov_len <= DATAGRAM_BYTES_MAX);
        memcpy((uint8_t *)whole.iov_base + whole.iov_len, part->iov_base, part->iov_len);
        whole.iov_len += part->iov_len;
    }
    memcpy(&out->addresses[port->leaving], message->msg_name, sizeof *out->addresses);
    out->vectors[port->leaving++] = whole;
    port->leaving_bytes += whole.iov_len;
    return (ssize_t)whole.iov_len;
}

static ssize_t hand_over(Port *port, struct msghdr *message) {
    const Datagram *datagram = port->unread;
    if (datagram == NULL) {
        errno = EIO; // unlike EWOULDBLOCK, this ends the service before it acknowledges
        return -1;
    }
    port->unread = datagram->next;
    struct sockaddr_in from = {AF_INET, htons(datagram->from.port), {datagram->from.host}};
    memcpy(message->msg_name, &from, sizeof from);
    memcpy(message->msg_iov->iov_base, datagram->bytes, datagram->size);
    message->msg_flags = 0;
    return (ssize_t)datagram->size;
}

__attribute__((visibility("default"))) ssize_t sendmsg(int fd, const struct msghdr *message,
                                                       int flags) {
    return in_use && in_use->socket == fd ? gather(in_use, message)
                                          : syscall(SYS_sendmsg, fd, message, flags);
}

__attribute__((visibility("default"))) ssize_t recvmsg(int fd, struct msghdr *message, int flags) {
    return in_use && in_use->socket == fd ? hand_over(in_use, message)
                                          : syscall(SYS_recvmsg, fd, message, flags);
}

void port_serve(Port *port, ENetHost *host, Datagram *datagrams, EventHandler *handle,
                void *context) {
    in_use = port;
    port->unread = datagrams;
    do {
        ENetEvent event = {0};
        // Else each join and leave would make a reliable command to every peer.
        host->recalculateBandwidthLimits = 0;
        link_undo_clock_step(&port->clock);
        enet_host_service(host, &event, 0);
        while (event.type != ENET_EVENT_TYPE_NONE || enet_host_check_events(host, &event) > 0) {
            handle(context, &event);
            event.type = ENET_EVENT_TYPE_NONE;
        }
    } while (port->unread);
    in_use = NULL;
}

void port_flush_host(Port *port, ENetHost *host) {
    in_use = port;
    link_undo_clock_step(&port->clock);
    enet_host_flush(host);
    in_use = NULL;
}
