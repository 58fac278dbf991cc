// A client written straight on the protocol, which makes the mistakes that the library cannot.
#ifndef COFFER_SIM_ROGUE_H
#define COFFER_SIM_ROGUE_H

#include "network.h"

typedef struct Rogue Rogue;

// `player` is NOBODY for the game.
Rogue *rogue_create(World *world, int player);
void rogue_destroy(Rogue *rogue);
void rogue_play(Rogue *rogue);
void rogue_leave(Rogue *rogue);

// mistakes.c. Appends the guards and operation of a request, most of which are at fault.
void mistake_put(Buffer *out, Random *random, int player);

#endif
