// The moves of a plan that are yet to be carried out, so that a stack can find the one that it is
// due for.
#ifndef COFFER_DUES_H
#define COFFER_DUES_H

#include "transaction/lines.h"

typedef struct {
    const Move *move;
    int64_t left; // units
} Due;

typedef struct {
    LIST(Due) all; // in the plan's order
    Map index;
    Map stacking_items; // that some move knows by details
} Dues;

void dues_init(Dues *dues, const Moves *plan);
void dues_free(Dues *dues);

// These give the giver's first unfinished move that the stack can serve, or NULL. The first looks
// only at moves with its serial, and the second at those too. Nowhere gives what is to be made.
Due *dues_find_by_serial(const Dues *dues, OwnerName giver, Stack stack);
Due *dues_find(const Dues *dues, OwnerName giver, Stack stack);

#endif
