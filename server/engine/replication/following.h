// The game's subscriptions to whole inventories. Each ends with the link, or with its owner.
#ifndef COFFER_FOLLOWING_H
#define COFFER_FOLLOWING_H

#include "replication/replica.h"

bool follows_have_room(Connection *connection, const Owner *owner);
void follow_start(Connection *connection, Owner *owner, int64_t handle);
// Does nothing if the connection does not follow that owner.
void follow_end(Connection *connection, const Owner *owner);
void follows_end_all(Connection *connection);
// For an owner that is about to go.
void followers_dismiss(const Owner *owner, Reason reason);
// By rising handle, for the caller to free.
OpenChest *follows_list(Connection *connection);

#endif
