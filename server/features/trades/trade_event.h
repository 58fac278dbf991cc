// What the game is told of an exchange. Bags' contents are summed by item, and tags and data are
// left out, so that the event of the largest trade is still small.
#ifndef COFFER_TRADE_EVENT_H
#define COFFER_TRADE_EVENT_H

#include "dispatch/request.h"

// For the request of the player who accepts last.
void trade_tell_game(Request *request);

#endif
