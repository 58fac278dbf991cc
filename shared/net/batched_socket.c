// ENet has no hook for its I/O, so this file's sendmsg and recvmsg stand in for the C library's, in
// the whole process. Unless a host has been entered, they only make the system call. That is why
// only cofferd links this, and only on glibc: musl's sendmmsg would call them back.
#include "net/batched_socket.h"

#include "base/alloc.h"
#include "net/control_message.h"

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
    struct mmsghdr headers[BATCH_DATAGRAMS];
    struct iovec vectors[BATCH_DATAGRAMS];
    struct sockaddr_in addresses[BATCH_DATAGRAMS];
    ControlMessage controls[BATCH_DATAGRAMS];
    uint8_t bytes[BATCH_DATAGRAMS * STRIDE];
} DatagramBatch;

struct BatchedSocket {
    ENetSocket socket;
    LinkClock clock;
    Datagram arrived[BATCH_DATAGRAMS];
    ENetHost *host;   // that has been entered
    size_t addressee; // the peer that it last sent to
    Datagram *unread; // by that host
    unsigned leaving;
    size_t leaving_bytes;
    DatagramBatch in;
    DatagramBatch out;
};

static _Thread_local BatchedSocket *in_use;

static void prepare(DatagramBatch *batch) {
    for (size_t i = 0; i < BATCH_DATAGRAMS; i++) {
        batch->vectors[i] = (struct iovec){batch->bytes + i * STRIDE, DATAGRAM_BYTES_MAX};
        batch->headers[i].msg_hdr = (struct msghdr){.msg_name = &batch->addresses[i],
                                                    .msg_namelen = sizeof batch->addresses[i],
                                                    .msg_iov = &batch->vectors[i],
                                                    .msg_iovlen = 1,
                                                    .msg_control = &batch->controls[i],
                                                    .msg_controllen = sizeof batch->controls[i]};
    }
}

BatchedSocket *batched_socket_create(ENetSocket socket) {
    BatchedSocket *shared = NEW(BatchedSocket);
    shared->socket = socket;
    prepare(&shared->in);
    prepare(&shared->out);
    return shared;
}

void batched_socket_close(BatchedSocket *shared) {
    enet_socket_destroy(shared->socket);
    free(shared);
}

ENetHost *batched_socket_host_create(BatchedSocket *shared, size_t peers,
                                     size_t inbound_bytes_max) {
    ENetHost *host = link_host_create(peers, inbound_bytes_max);
    if (host) {
        enet_socket_destroy(host->socket);
        host->socket = shared->socket;
    }
    return host;
}

void batched_socket_host_destroy(ENetHost *host) {
    if (host) {
        host->socket = ENET_SOCKET_NULL;
        enet_host_destroy(host);
    }
}

Datagram *batched_socket_receive(BatchedSocket *shared) {
    DatagramBatch *in = &shared->in;
    Datagram *first = NULL;
    for (int i = recvmmsg(shared->socket, in->headers, BATCH_DATAGRAMS, MSG_DONTWAIT, NULL);
         i-- > 0;) {
        struct msghdr *message = &in->headers[i].msg_hdr;
        if (!(message->msg_flags & MSG_TRUNC)) {
            ENetAddress from = {in->addresses[i].sin_addr.s_addr, ntohs(in->addresses[i].sin_port)};
            shared->arrived[i] = (Datagram){from, local_address_get(message),
                                            in->vectors[i].iov_base, in->headers[i].msg_len, first};
            first = &shared->arrived[i];
        }
        message->msg_controllen = sizeof in->controls[i]; // the kernel has set it to what it used
    }
    return first;
}

void batched_socket_send(BatchedSocket *shared) {
    for (unsigned done = 0; done < shared->leaving;) {
        int sent = sendmmsg(shared->socket, shared->out.headers + done, shared->leaving - done,
                            MSG_NOSIGNAL);
        done += sent > 0 ? (unsigned)sent : 1;
    }
    shared->leaving = 0;
    shared->leaving_bytes = 0;
}

// ENet does not say for which peer it sends, and peers may share a remote address. But it has just
// set that peer's lastSendTime, which it never reads, and which this clears. It goes through its
// peers in order, so the search is short.
static uint32_t take_local_address(BatchedSocket *shared) {
    for (size_t left = shared->host->peerCount; left; left--) {
        ENetPeer *peer = &shared->host->peers[shared->addressee];
        if (peer->lastSendTime) {
            peer->lastSendTime = 0;
            return *(const uint32_t *)peer->data;
        }
        shared->addressee =
            shared->addressee + 1 < shared->host->peerCount ? shared->addressee + 1 : 0;
    }
    return 0; // ENet's clock reads 0, for one millisecond in 49 days
}

static ssize_t gather(BatchedSocket *shared, const struct msghdr *message) {
    if (shared->leaving == BATCH_DATAGRAMS) {
        batched_socket_send(shared);
    }
    DatagramBatch *out = &shared->out;
    struct iovec whole = {out->bytes + shared->leaving_bytes, 0};
    for (const struct iovec *part = message->msg_iov; part < message->msg_iov + message->msg_iovlen;
         part++) {
        REQUIRE(whole.iov_len + part->iov_len <= DATAGRAM_BYTES_MAX);
        memcpy((uint8_t *)whole.iov_base + whole.iov_len, part->iov_base, part->iov_len);
        whole.iov_len += part->iov_len;
    }
    memcpy(&out->addresses[shared->leaving], message->msg_name, sizeof *out->addresses);
    local_address_put(&out->headers[shared->leaving].msg_hdr, &out->controls[shared->leaving],
                      take_local_address(shared));
    out->vectors[shared->leaving++] = whole;
    shared->leaving_bytes += whole.iov_len;
    return (ssize_t)whole.iov_len;
}

static ssize_t hand_over(BatchedSocket *shared, struct msghdr *message) {
    const Datagram *datagram = shared->unread;
    if (datagram == NULL) {
        errno = EIO; // unlike EWOULDBLOCK, this ends the service before it acknowledges
        return -1;
    }
    shared->unread = datagram->next;
    struct sockaddr_in from = {AF_INET, htons(datagram->from.port), {datagram->from.host}};
    memcpy(message->msg_name, &from, sizeof from);
    memcpy(message->msg_iov->iov_base, datagram->bytes, datagram->size);
    message->msg_flags = 0;
    return (ssize_t)datagram->size;
}

__attribute__((visibility("default"))) ssize_t sendmsg(int fd, const struct msghdr *message,
                                                       int flags) {
    if (in_use && in_use->socket == fd) {
        return gather(in_use, message);
    }
    return syscall(SYS_sendmsg, fd, message, flags);
}

__attribute__((visibility("default"))) ssize_t recvmsg(int fd, struct msghdr *message, int flags) {
    if (in_use && in_use->socket == fd) {
        return hand_over(in_use, message);
    }
    return syscall(SYS_recvmsg, fd, message, flags);
}

void batched_socket_enter(BatchedSocket *shared, ENetHost *host) {
    REQUIRE(in_use == NULL);
    in_use = shared;
    shared->host = host;
    shared->addressee = 0;
}

void batched_socket_leave(void) {
    in_use = NULL;
}

void batched_socket_serve(BatchedSocket *shared, ENetHost *host, Datagram *datagrams,
                          EventHandler *handle, void *context) {
    batched_socket_enter(shared, host);
    shared->unread = datagrams;
    do {
        link_serve(host, &shared->clock, handle, context);
    } while (shared->unread);
    batched_socket_leave();
}

void batched_socket_flush_host(BatchedSocket *shared, ENetHost *host) {
    batched_socket_enter(shared, host);
    link_flush(host, &shared->clock);
    batched_socket_leave();
}
