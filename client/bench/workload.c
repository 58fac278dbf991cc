#include "bench/workload.h"

#include <stdio.h>

const char *bench_name(BenchName *room, const Workload *workload, size_t index) {
    snprintf(room->text, sizeof room->text, "bench.%08x.%zu", workload->run, index);
    return room->text;
}
