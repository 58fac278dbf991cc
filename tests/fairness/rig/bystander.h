// A player on a thread of their own, who clicks well within the rate limit, and times each click.
#ifndef COFFER_TIMED_BYSTANDER_H
#define COFFER_TIMED_BYSTANDER_H

#include "world.h"

typedef struct Bystander Bystander;

typedef struct {
    int64_t worst_click_us; // a click that never got its answer counts with the time that it waited
    int64_t drops;
    int64_t refusals;
} BystanderReport;

Bystander *bystander_start(World *world);
// Waits for the click that is under way, as long as patience lasts.
BystanderReport bystander_stop(Bystander *bystander);

#endif
