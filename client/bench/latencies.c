#include "bench/latencies.h"

#include "base/alloc.h"

void latencies_add(Latencies *latencies, int64_t us) {
    int64_t doublings = 0;
    for (us = MAX_OF(us, 0); us >= 2 * LATENCY_STEPS; us /= 2) {
        doublings++;
    }
    latencies->counts[MIN_OF(doublings * LATENCY_STEPS + us, LATENCY_BUCKETS - 1)]++;
    latencies->total++;
}

double latencies_ms(const Latencies *latencies, double share) {
    int64_t bucket = 0;
    for (int64_t seen = latencies->counts[0]; (double)seen < share * (double)latencies->total;) {
        seen += latencies->counts[++bucket];
    }
    int64_t doublings = MAX_OF(bucket / LATENCY_STEPS - 1, 0);
    return (double)((bucket - doublings * LATENCY_STEPS + 1) << doublings) / 1000;
}
