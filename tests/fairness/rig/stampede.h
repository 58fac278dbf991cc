// Many players who all log in at the same moment, each on libcoffer and a socket of their own.
#ifndef COFFER_STAMPEDE_H
#define COFFER_STAMPEDE_H

#include "world.h"

typedef struct {
    User *crowd;
    int64_t size;
    int64_t got_in;
    int64_t drops;
    int64_t milliseconds; // until the last got in, or patience ran out
} Stampede;

// The players have the names of filling.h. They stay until the second call logs them all out at
// once.
Stampede stampede(World *world, int64_t players);
void stampede_leave(Stampede *herd);

#endif
