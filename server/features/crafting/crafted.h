// The event that tells the game of a player's crafts.
#ifndef COFFER_CRAFTED_H
#define COFFER_CRAFTED_H

#include "dispatch/request.h"

// The serials that the crafts have given out are those from `first_serial` up to the counter.
void tell_game_of_crafts(Request *request, const Inventory *player, const Recipe *recipe,
                         int64_t times, int64_t first_serial);

#endif
