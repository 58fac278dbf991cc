// Serves connections in turn, so that none keeps the others waiting and no commit grows too large.
//
// A round lasts from one group's end to the next. A connection that does little in a round is
// served as its requests arrive. Those that do much, or are logging in, are heavy. They share a few
// milliseconds of work in each round, and queue for them. Once a group is full, all queue.
#ifndef COFFER_TURNS_H
#define COFFER_TURNS_H

#include "sessions/connection.h"

// Whether the connection may run a request, or go on with its login, now. If not, it is queued.
bool turn_take(Connection *connection);
void turn_charge(Connection *connection, int64_t work_ns);

// Begins a round, and passes each queued connection whose turn has come to `serve`. Returns whether
// any was queued.
bool turns_begin_round(Engine *engine, void (*serve)(Connection *connection));

#endif
