// What the engine counts, for the host to report.
#ifndef COFFER_STATS_H
#define COFFER_STATS_H

#include "base/text.h"
#include "proto/reasons.h"
#include "proto/sections.h"

enum { HISTOGRAM_BUCKETS = 16, FEATURE_GAUGES_MAX = 32, CONSUMERS_MAX = 64 };

// Bucket i counts the times of at most histogram_bound_us(i) that no earlier bucket counts.
typedef struct {
    uint64_t buckets[HISTOGRAM_BUCKETS];
    uint64_t count;
    uint64_t sum_us;
} Histogram;

int64_t histogram_bound_us(size_t bucket);
void histogram_observe(Histogram *histogram, int64_t us);

typedef struct {
    char name[NAME_BYTES_MAX + 1];
    int64_t unconfirmed; // events

} ConsumerStats;

typedef struct {
    uint64_t requests[SECTION_TYPES][REASON_MAX + 1]; // type 0 stands for the unknown ones
    uint64_t replays;
    uint64_t closes[REASON_MAX + 1];
    uint64_t bytes_received;
    uint64_t bytes_sent;
    uint64_t bytes_saved;
    uint64_t failed_commits;
    uint64_t damage_found;
    uint64_t conservation_failures;
    Histogram latency; // from a request's arrival until its answer leaves
    Histogram commits;

    // These describe the present.
    int64_t anonymous;
    int64_t players;
    int64_t games;
    int64_t waiting_messages;
    int64_t held_messages;
    int64_t store_jobs;
    int64_t cached_entries;
    int64_t kept_events;
    int64_t feature_gauges[FEATURE_GAUGES_MAX]; // in the order of the features' tables
    int64_t damaged_documents;
    ConsumerStats consumers[CONSUMERS_MAX]; // but for the lossy ones
    size_t consumer_count;
} Stats;

#endif
