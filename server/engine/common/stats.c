#include "common/stats.h"

int64_t histogram_bound_us(size_t bucket) {
    static const int64_t bounds[HISTOGRAM_BUCKETS] = {
        100,   250,    500,    1000,   2500,    5000,    10000,   25000,
        50000, 100000, 250000, 500000, 1000000, 2500000, 5000000, 10000000,
    };
    return bounds[bucket];
}

void histogram_observe(Histogram *histogram, int64_t us) {
    size_t bucket = 0;
    while (bucket < HISTOGRAM_BUCKETS && us > histogram_bound_us(bucket)) {
        bucket++;
    }
    if (bucket < HISTOGRAM_BUCKETS) {
        histogram->buckets[bucket]++;
    }
    histogram->count++;
    histogram->sum_us += (uint64_t)us;
}
