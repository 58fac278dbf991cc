#include "web/tcp.h"

#include <errno.h>
#include <linux/tcp.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    BACKLOG = 65535, // the kernel lowers it to net.core.somaxconn
    // The kernel would take megabytes for a client that does not read, and hide that it is behind.
    UNSENT_BYTES_MAX = 32 * 1024,
};

static bool set_option(int socket, int level, int name, int value) {
    return setsockopt(socket, level, name, &value, sizeof value) == 0;
}

// Accepted sockets inherit the options.
int tcp_listen(WebAddress *address, Problem *problem) {
    bool is_v6 = address->any.sa_family == AF_INET6;
    socklen_t size = is_v6 ? sizeof address->v6 : sizeof address->v4;
    int listener = socket(address->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener >= 0 && set_option(listener, SOL_SOCKET, SO_REUSEADDR, 1) &&
        set_option(listener, IPPROTO_TCP, TCP_NODELAY, 1) &&
        set_option(listener, IPPROTO_TCP, TCP_NOTSENT_LOWAT, UNSENT_BYTES_MAX) &&
        (!is_v6 || set_option(listener, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
        bind(listener, &address->any, size) == 0 && listen(listener, BACKLOG) == 0 &&
        getsockname(listener, &address->any, &size) == 0) {
        return listener;
    }
    const char *cause = strerror(errno);
    char text[WEB_ADDRESS_TEXT_BYTES];
    web_address_text(address, text);
    fail(problem, "cannot serve HTTP on %s: %s", text, cause);
    if (listener >= 0) {
        close(listener);
    }
    return -1;
}

uint64_t tcp_bytes_received(int socket) {
    struct tcp_info info = {0};
    getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return info.tcpi_bytes_received;
}

uint64_t tcp_bytes_unread(int socket) {
    int bytes = 0;
    ioctl(socket, FIONREAD, &bytes);
    return (uint64_t)bytes;
}

void tcp_abandon(int socket) {
    setsockopt(socket, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1},
               sizeof(struct linger));
    shutdown(socket, SHUT_RDWR);
}
