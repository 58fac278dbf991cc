#include "node/node_links.h"

#include "clock/clock.h"
#include "crypto/crypto.h"

Now node_now(void) {
    return (Now){wall_ms(), steady_us()};
}

void node_send(void *node, LinkId link, Slice message) {
    Transport *transport = ((Node *)node)->transport;
    transport->send(transport, link, message);
}

void node_hang_up(void *node, LinkId link, Reason reason) {
    Transport *transport = ((Node *)node)->transport;
    transport->hang_up(transport, link, reason);
}

uint64_t node_delivered(void *node, LinkId link) {
    Transport *transport = ((Node *)node)->transport;
    return transport->delivered(transport, link);
}

Engine *node_woken_engine(Node *node) {
    if (!node->has_heard) {
        node->has_heard = true;
        engine_set_time(node->engine, node_now());
    }
    return node->engine;
}

static void link_opened(void *context, LinkId link) {
    Node *node = context;
    if (node->engine == NULL) {
        node_hang_up(node, link, REASON_STORE_FAILED);
        return;
    }
    uint8_t nonce[NONCE_BYTES];
    random_bytes(nonce, sizeof nonce);
    engine_accept(node_woken_engine(node), link, nonce);
}

static void link_received(void *node, LinkId link, Slice message) {
    engine_receive(node_woken_engine(node), link, message);
}

static void link_closed(void *node, LinkId link) {
    engine_disconnect(node_woken_engine(node), link);
}

LinkEvents node_link_events(Node *node) {
    return (LinkEvents){node, link_opened, link_received, link_closed};
}
