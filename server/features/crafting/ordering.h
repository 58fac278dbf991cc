// The requests that add an order to a player's queue, and cancel one.
#ifndef COFFER_ORDERING_H
#define COFFER_ORDERING_H

#include "dispatch/request.h"

// Handles a player's `craft` of a recipe that takes time.
Reason order_crafts(Request *request, const Recipe *recipe);

#endif
