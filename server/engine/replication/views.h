// The chests that a player has open. A view lasts only as long as its right: that is checked before
// every request, and before the chest is sent.
#ifndef COFFER_VIEWS_H
#define COFFER_VIEWS_H

#include "replication/replica.h"

// Opens the chest unless it is open, and has it sent whole. Returns its handle.
int64_t view_open(Connection *connection, Owner *chest);
void view_close(Connection *connection, size_t index, Reason reason);
void views_close_all(Connection *connection, Reason reason);
// For a chest that is about to go.
void viewers_dismiss(const Owner *chest, Reason reason);
// All that the connection can touch.
Reach views_reach(Connection *connection);

#endif
