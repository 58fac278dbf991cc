// One run: a server, its disk, its network and its clients, in virtual time and from one seed.
#ifndef COFFER_SIM_WORLD_H
#define COFFER_SIM_WORLD_H

#include "judge.h"
#include "random.h"
#include "report.h"

#define SECRET "the-secret-of-a-simulated-server-and-no-other"

#define FORTY_DAYS_MS (INT64_C(40) * 24 * 60 * 60 * 1000) // longer than anything lasts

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
    int64_t long_downtime_odds;
    int64_t oddity_odds; // for each part of a new catalog
} Weather;

// What time does in a run's catalogs. Most seeds have neither, since it takes time to judge.
typedef struct {
    bool spoils;
    bool crafts;
} Timed;

// See clients/post_rounds.c.
typedef struct {
    bool is_on;
    int addressee;
    int writer;
    bool is_writers_alone; // or else all others write too
    int letters_left;
    int claims_left; // that the addressee tries, while letters wait
} PostRound;

typedef struct {
    Random random;
    int64_t now_ms;
    // How far the wall clock is off, for good and for a moment.
    int64_t wall_error_ms;
    int64_t glitch_ms;
    int64_t glitch_ends_ms;
    Weather weather;
    Timed timed;
    Coverage *coverage;
    Judge *judge;
    Network *network;
    Disk *disk;
    Server *server;

    // What the clients tell each other, so that their requests often find their mark.
    int64_t latest_pile;
    int latest_sender;     // of a letter to a stranger, who never claims it
    bool needs_post_boxes; // a greedy player is about to write letters
    int letters_to_follow; // theirs, from other players
    PostRound post_round;
    int piles_shown;
    int piles_followed;
    CofferRecordId latest_records[8]; // a ring
    size_t records_heard;
    CofferRecordId notable_record; // the latest of a change or of a destroyed bag
    int64_t latest_serial;         // that a record has shown, or 0
    int64_t latest_craft_order;    // that a player has seen in their queue
    int latest_orderer;
    int64_t latest_order;
    uint64_t order_seed; // from which any client can work out what an order asks for
} World;

// The game's backend shares the server's wall clock, so that players can log in whatever it says.
static inline int64_t world_unix_ms(const World *world) {
    int64_t glitch_ms = world->now_ms < world->glitch_ends_ms ? world->glitch_ms : 0;
    return INT64_C(1800000000000) + world->now_ms + world->wall_error_ms + glitch_ms;
}

#endif
