// Many clients on one thread, paced and timed. What they say is up to a dialect.
#ifndef COFFER_CROWD_H
#define COFFER_CROWD_H

#include "bench/latencies.h"
#include "bench/link_group.h"

typedef struct Crowd Crowd;

typedef struct {
    Destination server;
    int64_t clients;
    int64_t seconds;
    int64_t depth; // requests in flight for each client, in a closed loop
    int64_t rate;  // or, unless it is 0, requests a second for each, whatever the answers do
} Pace;

enum { DEPTH_MAX = 256 };

typedef struct {
    void *context;
    void (*connected)(void *context, Crowd *crowd, size_t client);
    void (*received)(void *context, Crowd *crowd, size_t client, Slice message);
    void (*ask)(void *context, Crowd *crowd, size_t client, int64_t requests);
} Dialect;

typedef struct {
    Latencies latencies; // of the answers that came within the measured time
    double seconds;
    int64_t dropped; // at a fixed rate: planned, but never sent or never answered
} Timing;

// Connects all, warms up for a second, measures, and waits for the last answers. It writes the
// lines "measuring" and "measured" to standard error.
bool crowd_run(Pace pace, Dialect dialect, Timing *timing, Problem *problem);

// For the dialect.
void crowd_send(Crowd *crowd, size_t client, Slice message);
void crowd_ready(Crowd *crowd);
void crowd_answered(Crowd *crowd, size_t client);
PRINTF_LIKE(2) void crowd_fail(Crowd *crowd, const char *format, ...);

// As one JSON object, or for people.
void timing_print(const Timing *timing, Pace pace, bool as_json);

#endif
