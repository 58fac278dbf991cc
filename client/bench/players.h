// Players who speak the wire and check each tag and answer, but keep no mirror. One core can then
// load a server that libcoffer's clients, which do, could not.
#ifndef COFFER_PLAYERS_H
#define COFFER_PLAYERS_H

#include "bench/crowd.h"
#include "bench/workload.h"

// Fills in the totals of each client.
bool players_run(Pace pace, const Workload *workload, PlayerTotals *totals, Timing *timing,
                 Problem *problem);

#endif
