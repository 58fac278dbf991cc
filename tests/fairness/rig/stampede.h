// Many players who all log in at the same moment, each on libcoffer and a socket of their own.
#ifndef COFFER_STAMPEDE_H
#define COFFER_STAMPEDE_H

#include "world.h"

typedef struct {
    int64_t got_in;
    int64_t drops;
    int64_t milliseconds; // until the last got in, or patience ran out
} StampedeReport;

// The players have the names of filling.h. They stay until all are in, and then all log out.
StampedeReport stampede(World *world, int64_t players);

#endif
