// Links that keep order, as ENet's do, but delay, stall and break. Each end learns of a break in
// its own time.
#ifndef COFFER_SIM_NETWORK_H
#define COFFER_SIM_NETWORK_H

#include "world.h"

// A client embeds this first.
typedef struct Peer Peer;

struct Peer {
    uint64_t link; // 0 while it has none
    void (*link_up)(Peer *peer);
    void (*receive)(Peer *peer, Slice message, const Expectation *expectation);
    void (*link_down)(Peer *peer, Reason reason);
};

Network *network_create(World *world);
void network_destroy(Network *network);

// A client's end. For `earns`, see judge_input.
void network_dial(Network *network, Peer *peer);
void network_send_up(Network *network, const Peer *peer, Slice message, Reason earns);
void network_stall(Network *network, const Peer *peer); // what it sends, for a while
void network_hang_up(Network *network, Peer *peer);

// The server's end.
void network_send_down(Network *network, uint64_t id, Slice message, Expectation expectation);
void network_close(Network *network, uint64_t id, Reason reason);
uint64_t network_delivered(const Network *network, uint64_t id);
// The server has gone. Unless it went in order, some of what it sent goes with it.
void network_lose_server(Network *network, bool is_orderly);

void network_deliver(Network *network);
bool network_is_quiet(const Network *network);

// Faults, each of which strikes a link at random.
void network_cut_one(Network *network);
void network_stall_one(Network *network);

#endif
