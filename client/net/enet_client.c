// Runs the client's core over ENet. Each dial has a socket of its own, so nothing of an earlier
// link can arrive on a later one.
#include "base/alloc.h"
#include "clock/clock.h"
#include "core/client_core.h"
#include "link/link.h"

// ENet's own timeout fires after a long frame, so silence is judged here.
enum { ENET_TIMEOUT_MS = 24 * 3600 * 1000, PING_MS_MAX = 5000 };

typedef struct {
    ENetAddress server;
    ENetHost *host;
    ENetPeer *peer;
    bool is_up;
    uint32_t datagrams; // received when the server was last heard
    int64_t heard_ms;
    bool is_polling; // the socket has been read in this round
    LinkClock clock;
} Edge;

static void flush(Edge *edge) {
    link_undo_clock_step(&edge->clock);
    enet_host_flush(edge->host);
}

static void hang_up(void *context) {
    Edge *edge = context;
    if (edge->host == NULL) {
        return;
    }
    flush(edge);
    // A disconnect would make the server drop what it has not read yet, such as a goodbye.
    if (edge->peer->reliableDataInTransit == 0) {
        enet_peer_disconnect_now(edge->peer, 0);
    }
    enet_host_destroy(edge->host);
    edge->host = NULL;
}

static void dial(void *context) {
    Edge *edge = context;
    edge->is_up = false;
    edge->datagrams = 0;
    edge->heard_ms = steady_ms();
    edge->host = link_host_create(1, SERVER_MESSAGE_BYTES_MAX);
    if (edge->host) {
        edge->peer = enet_host_connect(edge->host, &edge->server, 1, 0);
        REQUIRE(edge->peer != NULL);
        enet_peer_timeout(edge->peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
        flush(edge);
    }
}

static void send_message(void *context, Slice message) {
    Edge *edge = context;
    link_send(edge->peer, message);
    // The first leaves at once. Those behind it share a datagram, at the next poll.
    if (edge->peer->reliableDataInTransit == 0) {
        flush(edge);
    }
}

CofferClient *coffer_create(void) {
    if (enet_initialize() != 0) {
        return NULL;
    }
    return client_create((Transport){NEW(Edge), dial, send_message, hang_up, .is_flushed = true});
}

void coffer_destroy(CofferClient *client) {
    if (client) {
        Edge *edge = client_context(client);
        client_destroy(client);
        free(edge);
        enet_deinitialize();
    }
}

CofferReason coffer_connect(CofferClient *client, const char *address, const char *ticket) {
    ENetAddress server;
    Problem ignored;
    if (!link_address(address, &server, &ignored) || server.port == 0) {
        return COFFER_BAD_ADDRESS;
    }
    // A server that listens on every address answers this machine from the loopback one.
    if (server.host == ENET_HOST_ANY) {
        enet_address_set_host_ip(&server, "127.0.0.1");
    }
    Reason reason = client_start(client, ticket);
    if (reason == REASON_OK) {
        ((Edge *)client_context(client))->server = server;
    }
    return (CofferReason)reason;
}

int64_t coffer_socket(const CofferClient *client) {
    const Edge *edge = client_context(client);
    return edge->host ? (int64_t)edge->host->socket : -1;
}

static void deliver(CofferClient *client, Edge *edge, const ENetEvent *event) {
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        uint8_t nonce[NONCE_BYTES];
        link_random(nonce, sizeof nonce);
        link_tune(edge->peer, ENET_TIMEOUT_MS, 0);
        edge->is_up = true;
        client_link_up(client, nonce);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        client_receive(client, (Slice){event->packet->data, event->packet->dataLength});
        enet_packet_destroy(event->packet);
    } else {
        bool has_reason = event->data >= REASON_WRONG_VERSION && event->data < REASON_UNREACHABLE;
        client_link_down(client, has_reason ? (Reason)event->data : REASON_CONNECTION_LOST);
    }
}

static void read_socket(CofferClient *client, Edge *edge) {
    int64_t now_ms = steady_ms();
    client_tick(client, now_ms);
    ENetEvent event = {0};
    if (edge->host) {
        link_hasten_resends(edge->peer);
        enet_peer_ping_interval(edge->peer,
                                (uint32_t)MIN_OF(client_timeout_ms(client) / 4 + 1, PING_MS_MAX));
        link_undo_clock_step(&edge->clock);
        enet_host_service(edge->host, &event, 0); // -1 is a stray datagram or a failed send
        edge->heard_ms =
            edge->datagrams == edge->host->totalReceivedPackets ? edge->heard_ms : now_ms;
        edge->datagrams = edge->host->totalReceivedPackets;
    }
    if (event.type != ENET_EVENT_TYPE_NONE) {
        deliver(client, edge, &event);
    } else if (now_ms - edge->heard_ms > client_timeout_ms(client)) {
        client_link_down(client, edge->is_up ? REASON_CONNECTION_LOST : REASON_UNREACHABLE);
    }
}

// The next message is applied only once the game has seen the events of the last, so they always
// describe the present state. The socket is read once in a round, so a round ends.
const CofferEvent *coffer_poll(CofferClient *client) {
    Edge *edge = client_context(client);
    const CofferEvent *next = NULL;
    while (!(next = client_next_event(client))) {
        ENetEvent event;
        if (!edge->is_polling) {
            edge->is_polling = true;
            read_socket(client, edge);
        } else if (edge->host && enet_host_check_events(edge->host, &event) > 0) {
            deliver(client, edge, &event);
        } else {
            break;
        }
    }
    edge->is_polling &= next != NULL;
    if (next == NULL && edge->host) {
        client_flush(client);
        flush(edge);
    }
    return next;
}
