// The game's side of a benchmark: it fills the inventories, checks them afterwards, and erases
// them.
#ifndef COFFER_STEWARD_H
#define COFFER_STEWARD_H

#include "coffer.h"
#include "problem.h"
#include "workload.h"

typedef struct {
    CofferClient *game;
    Workload *workload;
    size_t players;
    const CofferItem *filler;
    const char *recipe; // NULL unless the work crafts
    int64_t *revisions; // of each player, once filled
    const Deeds *deeds;
    int64_t filler_found;
    Problem *problem;
    bool has_failed;
} Steward;

// Takes the workload, the players and the problem. Completes the workload.
bool steward_prepare(Steward *steward, const char *address);
// Holds each inventory against what its player was told.
bool steward_check(Steward *steward, const Deeds *deeds);
// Call in any case.
void steward_finish(Steward *steward);

#endif
