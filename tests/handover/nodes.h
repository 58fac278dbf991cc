// Hosts a core for each world, and a stand-by for the first, as cofferd does.
#ifndef COFFER_HANDOVER_NODES_H
#define COFFER_HANDOVER_NODES_H

#include "network.h"

enum { NODES = WORLDS + 1 };

void nodes_start(void);
void nodes_step(void);
// Leads the link to the node that serves the world, or refuses it.
void nodes_dial(int world, Link *link);
void nodes_free(void);

void node_crash(int index, int64_t down_ms);
void node_stop(int index, int64_t down_ms);
// With `at_commit`, it freezes once its next commit is about to leave for the store.
void node_freeze(int index, int64_t for_ms, bool at_commit);
// Sets how far its wall clock is off: for that long, or with 0 until it is set again.
void node_set_wall_clock(int index, int64_t error_ms, int64_t for_ms);
void nodes_stop_failing(void);

#endif
