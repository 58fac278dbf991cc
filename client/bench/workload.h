// What the benchmark's players have and do.
#ifndef COFFER_WORKLOAD_H
#define COFFER_WORKLOAD_H

#include "proto/wire_limits.h"

#include <stdbool.h>
#include <stddef.h>

#define WORKS "click|move|mixed"

typedef enum { WORK_CLICK, WORK_MOVE, WORK_MIXED } Work;

enum { PLAYERS_AT_A_CHEST = 4, CRAFTS_SUPPLIED = 16 };

typedef struct {
    Work work;
    const char *secret;
    const char *layout; // NULL for the default
    bool merges;
    bool changes_only;
    int64_t stacks; // in each player's first slots; the next is free
    int64_t recipe; // its index
    unsigned run;   // makes the names this run's own
} Workload;

typedef struct {
    char text[NAME_BYTES_MAX + 1];
} BenchName;

// Chests have such names too.
const char *bench_name(BenchName *room, const Workload *workload, size_t index);

// What one player got done.
typedef struct {
    int64_t changes;
    int64_t crafts;
} PlayerTotals;

#endif
