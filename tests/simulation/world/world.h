// One run: a server, its disk, its network and its clients, on one clock and from one seed.
#ifndef COFFER_SIM_WORLD_H
#define COFFER_SIM_WORLD_H

#include "judge.h"
#include "random.h"
#include "report.h"

#define SECRET "the-secret-of-a-simulated-server-and-no-other"

typedef struct Network Network;
typedef struct Disk Disk;
typedef struct Server Server;

// How badly things go. Odds are "one in", and 0 means never.
typedef struct {
    int64_t longest_delay_ms;
    int64_t longest_job_ms;
    int64_t stalled_job_odds;
    int64_t failed_read_odds;
    int64_t failed_commit_odds;
    int64_t oddity_odds; // for each part of a new catalog
} Weather;

typedef struct {
    Random random;
    int64_t now_ms;
    Weather weather;
    Coverage *coverage;
    Judge *judge;
    Network *network;
    Disk *disk;
    Server *server;

    // What the clients tell each other, so that their requests often find their mark.
    int64_t latest_pile;
    int piles_shown;
    int piles_followed;
    CofferRecordId latest_records[8]; // a ring
    size_t records_heard;
    int64_t latest_order;
    uint64_t order_seed; // from which any client can work out what an order asks for
} World;

static inline int64_t world_unix_ms(const World *world) {
    return INT64_C(1800000000000) + world->now_ms;
}

#endif
