#include "network.h"

#include "server.h"

#include <string.h>

enum { LONGEST_STALL_MS = 1500, LONGEST_TIMEOUT_MS = 600 };

typedef enum { PACKET_CONNECT, PACKET_MESSAGE, PACKET_CLOSE } PacketKind;

typedef struct Packet {
    struct Packet *next;
    PacketKind kind;
    int64_t due_ms;
    Reason reason; // of a close, or what a client's message earns
    Expectation expectation;
    size_t size;
    uint8_t *bytes; // follow the struct
} Packet;

typedef struct {
    Packet *first;
    Packet *last;
    bool is_closed; // it takes no more packets
    int64_t stalled_until_ms;
} Lane;

typedef struct {
    uint64_t id;
    Peer *peer;     // NULL once the client has let go
    bool is_served; // the present core holds it
    Lane up;
    Lane down;
    uint64_t delivered;
} Link;

struct Network {
    World *world;
    LIST(Link *) links; // by id, from 1
    LIST(Link *) live;
};

Network *network_create(World *world) {
    Network *network = NEW(Network);
    network->world = world;
    return network;
}

static void lose_after(Lane *lane, int spared) {
    Packet **rest = &lane->first;
    for (; *rest && spared > 0; spared--) {
        lane->last = *rest;
        rest = &(*rest)->next;
    }
    for (Packet *next; *rest; *rest = next) {
        next = (*rest)->next;
        free(*rest);
    }
}

void network_destroy(Network *network) {
    LIST_EACH (i, network->links) {
        lose_after(&network->links.at[i]->up, 0);
        lose_after(&network->links.at[i]->down, 0);
        free(network->links.at[i]);
    }
    free(network->links.at);
    free(network->live.at);
    free(network);
}

static Link *link_of(const Network *network, uint64_t id) {
    REQUIRE(id > 0 && id <= network->links.count);
    return network->links.at[id - 1];
}

static void push(World *world, Lane *lane, Packet head, Slice message) {
    if (lane->is_closed) {
        return;
    }
    Packet *packet = alloc_zeroed(1, sizeof *packet + message.size);
    *packet = head;
    packet->due_ms +=
        world->now_ms + random_between(&world->random, 0, world->weather.longest_delay_ms);
    packet->size = message.size;
    packet->bytes = (uint8_t *)(packet + 1);
    if (message.size) {
        memcpy(packet->bytes, message.data, message.size);
    }
    if (lane->first) {
        lane->last->next = packet;
    } else {
        lane->first = packet;
    }
    lane->last = packet;
    lane->is_closed = head.kind == PACKET_CLOSE;
}

static void push_close(World *world, Lane *lane, Reason reason, int64_t after_ms) {
    push(world, lane, (Packet){.kind = PACKET_CLOSE, .due_ms = after_ms, reason}, (Slice){0});
}

// Some of what is on its way arrives; then nothing does, until the far end times out.
static void break_lane(World *world, Lane *lane) {
    lose_after(lane, random_below(&world->random, 4));
    lane->is_closed = lane->first && lane->last->kind == PACKET_CLOSE;
    push_close(world, lane, REASON_CONNECTION_LOST,
               random_between(&world->random, 0, LONGEST_TIMEOUT_MS));
}

void network_dial(Network *network, Peer *peer) {
    REQUIRE(peer->link == 0);
    Link *link = NEW(Link);
    LIST_ADD(network->links, link);
    LIST_ADD(network->live, link);
    link->id = peer->link = network->links.count;
    link->peer = peer;
    push(network->world, &link->up, (Packet){.kind = PACKET_CONNECT}, (Slice){0});
}

void network_send_up(Network *network, const Peer *peer, Slice message, Reason earns) {
    push(network->world, &link_of(network, peer->link)->up,
         (Packet){.kind = PACKET_MESSAGE, .reason = earns}, message);
}

static void stall(World *world, Lane *lane) {
    lane->stalled_until_ms = world->now_ms + random_below(&world->random, LONGEST_STALL_MS);
    world->coverage->seen[SEEN_STALLED_LINK]++;
}

void network_stall(Network *network, const Peer *peer) {
    stall(network->world, &link_of(network, peer->link)->up);
}

void network_hang_up(Network *network, Peer *peer) {
    if (peer->link) {
        Link *link = link_of(network, peer->link);
        link->peer = NULL;
        peer->link = 0;
        push_close(network->world, &link->up, REASON_CONNECTION_LOST, 0);
    }
}

void network_send_down(Network *network, uint64_t id, Slice message, Expectation expectation) {
    push(network->world, &link_of(network, id)->down,
         (Packet){.kind = PACKET_MESSAGE, .expectation = expectation}, message);
}

void network_close(Network *network, uint64_t id, Reason reason) {
    Link *link = link_of(network, id);
    link->is_served = false;
    push_close(network->world, &link->down, reason, 0);
}

uint64_t network_delivered(const Network *network, uint64_t id) {
    return link_of(network, id)->delivered;
}

void network_lose_server(Network *network, bool is_orderly) {
    LIST_EACH (i, network->live) {
        Link *link = network->live.at[i];
        if (link->is_served) {
            CHECK("login", !is_orderly, "link %" PRIu64 " is left open at shutdown", link->id);
            break_lane(network->world, &link->down);
            link->is_served = false;
        }
    }
}

static Packet *take_due(const World *world, Lane *lane) {
    Packet *packet = lane->first;
    if (packet == NULL || MAX_OF(packet->due_ms, lane->stalled_until_ms) > world->now_ms) {
        return NULL;
    }
    lane->first = packet->next;
    return packet;
}

static void reach_server(World *world, Link *link, const Packet *packet) {
    if (packet->kind == PACKET_CONNECT && !server_is_running(world->server)) {
        push_close(world, &link->down, REASON_UNREACHABLE, 0);
    } else if (packet->kind == PACKET_CONNECT) {
        link->is_served = true;
        push(world, &link->down, (Packet){.kind = PACKET_CONNECT}, (Slice){0});
        server_accept(world->server, link->id);
    } else if (link->is_served && packet->kind == PACKET_MESSAGE) {
        server_receive(world->server, link->id, (Slice){packet->bytes, packet->size},
                       packet->reason);
    } else if (link->is_served) {
        link->is_served = false;
        server_disconnect(world->server, link->id);
    }
}

static void reach_client(Network *network, Link *link, const Packet *packet) {
    Peer *peer = link->peer;
    if (packet->kind == PACKET_CONNECT) {
        peer->link_up(peer);
    } else if (packet->kind == PACKET_MESSAGE) {
        link->delivered += packet->size;
        peer->receive(peer, (Slice){packet->bytes, packet->size}, &packet->expectation);
    } else {
        network_hang_up(network, peer);
        peer->link_down(peer, packet->reason);
    }
}

void network_deliver(Network *network) {
    World *world = network->world;
    for (size_t i = 0; i < network->live.count;) {
        Link *link = network->live.at[i];
        for (Packet *packet; (packet = take_due(world, &link->up)); free(packet)) {
            reach_server(world, link, packet);
        }
        for (Packet *packet; link->peer && (packet = take_due(world, &link->down)); free(packet)) {
            reach_client(network, link, packet);
        }
        if (link->peer || link->up.first) {
            i++;
        } else {
            network->live.at[i] = network->live.at[--network->live.count];
        }
    }
}

bool network_is_quiet(const Network *network) {
    LIST_EACH (i, network->live) {
        if (network->live.at[i]->up.first || network->live.at[i]->down.first) {
            return false;
        }
    }
    return true;
}

static Link *random_link(const Network *network) {
    int64_t count = (int64_t)network->live.count;
    return count ? network->live.at[random_below(&network->world->random, count)] : NULL;
}

void network_cut_one(Network *network) {
    Link *link = random_link(network);
    if (link) {
        trace("link %" PRIu64 " is cut", link->id);
        break_lane(network->world, &link->up);
        break_lane(network->world, &link->down);
        network->world->coverage->seen[SEEN_CUT_LINK]++;
    }
}

void network_stall_one(Network *network) {
    World *world = network->world;
    Link *link = random_link(network);
    if (link) {
        stall(world, one_in(&world->random, 2) ? &link->up : &link->down);
    }
}
