// Microseconds, counted in buckets that are at most 1.6% wide. All zeros is empty.
#ifndef COFFER_LATENCIES_H
#define COFFER_LATENCIES_H

#include <stdint.h>

enum { LATENCY_STEPS = 64, LATENCY_BUCKETS = 40 * LATENCY_STEPS };

typedef struct {
    int64_t counts[LATENCY_BUCKETS];
    int64_t total;
} Latencies;

void latencies_add(Latencies *latencies, int64_t us);
// The upper end of the bucket that holds that share of them, in milliseconds.
double latencies_ms(const Latencies *latencies, double share);

#endif
