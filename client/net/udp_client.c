// Runs the client's core over ENet: the calls of coffer.h that touch a socket or the clock. A link
// on which the server has been silent for the timeout is lost.
#include "base/alloc.h"
#include "base/random.h"
#include "clock/clock.h"
#include "core/client_core.h"
#include "net/udp_link.h"

enum { PING_MS_MAX = 5000 };

typedef struct {
    Address server;
    UdpLink *link; // NULL between links
    bool is_up;
    int64_t heard_ms;
    bool is_polling; // the socket has been read in this round
} UdpClient;

static void hang_up(void *context) {
    UdpClient *udp = context;
    if (udp->link) {
        udp_link_hang_up(udp->link);
        udp->link = NULL;
    }
}

static void dial(void *context) {
    UdpClient *udp = context;
    udp->is_up = false;
    udp->heard_ms = steady_ms();
    udp->link = udp_link_dial(udp->server);
}

static void send_message(void *context, Slice message) {
    udp_link_send(((UdpClient *)context)->link, message);
}

CofferClient *coffer_create(void) {
    if (!udp_links_start()) {
        return NULL;
    }
    return client_create(
        (ClientHost){NEW(UdpClient), dial, send_message, hang_up, .is_flushed = true});
}

void coffer_destroy(CofferClient *client) {
    if (client) {
        UdpClient *udp = client_context(client);
        client_destroy(client);
        free(udp);
        udp_links_stop();
    }
}

CofferReason coffer_connect(CofferClient *client, const char *address, const char *ticket) {
    Address server;
    if (!address_parse(address, &server, &(Problem){""}) || server.port == 0) {
        return COFFER_BAD_ADDRESS;
    }
    Reason reason = client_start(client, ticket);
    if (reason == REASON_OK) {
        ((UdpClient *)client_context(client))->server = server;
    }
    return (CofferReason)reason;
}

int64_t coffer_socket(const CofferClient *client) {
    const UdpClient *udp = client_context(client);
    return udp->link ? udp_link_socket(udp->link) : -1;
}

static void on_opened(void *client) {
    uint8_t nonce[NONCE_BYTES];
    random_bytes(nonce, sizeof nonce);
    ((UdpClient *)client_context(client))->is_up = true;
    client_link_up(client, nonce);
}

static void on_received(void *client, Slice message) {
    client_receive(client, message);
}

static void on_closed(void *client, Reason reason) {
    client_link_down(client, reason);
}

static bool deliver_next(CofferClient *client, UdpClient *udp) {
    return udp->link && udp_link_deliver_next(
                            udp->link, (UdpLinkEvents){client, on_opened, on_received, on_closed});
}

static void read_socket(CofferClient *client, UdpClient *udp) {
    int64_t now_ms = steady_ms();
    int64_t timeout_ms = client_timeout_ms(client);
    client_tick(client, now_ms);
    if (udp->link && udp_link_read(udp->link, MIN_OF(timeout_ms / 4 + 1, PING_MS_MAX))) {
        udp->heard_ms = now_ms;
        deliver_next(client, udp);
    } else if (now_ms - udp->heard_ms > timeout_ms) {
        client_link_down(client, udp->is_up ? REASON_CONNECTION_LOST : REASON_UNREACHABLE);
    }
}

// The next message is applied only once the game has seen the events of the last, so they always
// describe the present state. The socket is read once in a round, so a round ends.
const CofferEvent *coffer_poll(CofferClient *client) {
    UdpClient *udp = client_context(client);
    while (true) {
        const CofferEvent *next = client_next_event(client);
        if (next) {
            return next;
        }
        if (!udp->is_polling) {
            udp->is_polling = true;
            read_socket(client, udp);
        } else if (!deliver_next(client, udp)) {
            break;
        }
    }
    udp->is_polling = false;
    if (udp->link) {
        client_flush(client);
        udp_link_flush(udp->link);
    }
    return NULL;
}
