// The game's subscriptions to whole inventories. They end with the link.
#ifndef COFFER_FOLLOWING_H
#define COFFER_FOLLOWING_H

#include "connection.h"

bool follows_have_room(const Connection *connection, const Owner *owner);
void follow_start(Connection *connection, Owner *owner, int64_t handle);
// Does nothing if the connection does not follow that owner.
void follow_end(Connection *connection, const Owner *owner);
void follows_end_all(Connection *connection);

void followers_mark(const Owner *owner);
void follows_mark_whole(Connection *connection);
// For an owner that is about to go.
void followers_dismiss(const Owner *owner, Reason reason);
void follows_put_due(Buffer *out, Connection *connection);
// By rising handle, for the caller to free.
OpenChest *follows_list(const Connection *connection);

#endif
