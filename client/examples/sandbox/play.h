// The rules of the game.
#ifndef SANDBOX_PLAY_H
#define SANDBOX_PLAY_H

#include "world.h"

#include <coffer.h>

// Makes what the world needs in Coffer, unless it is there.
void play_begin(CofferClient *coffer);
// Brings the world up to this event, whether it is new or replayed.
void play_hear(CofferClient *coffer, World *world, const CofferEvent *event);
// Decides on a player's use. The world does not change yet.
void play_use(CofferClient *coffer, const World *world, const CofferEvent *use);

#endif
