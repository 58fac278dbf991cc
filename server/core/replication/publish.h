// Replication. While a transaction is open its updates are only marked as due; its end gives each
// client one message with all that changed for it.
#ifndef COFFER_PUBLISH_H
#define COFFER_PUBLISH_H

#include "connection.h"

void publish_mark(Connection *connection);
void publish_mark_everything(Connection *connection);
// Marks the owner's inventory for the player, and for all who view, watch or follow it.
void publish_mark_owner(const Owner *owner);

// Adds what is due for the connection to `core->message`, and emits that unless it is empty.
void publish_to(Connection *connection, Cause cause, int64_t arrived_us);
// The same for a plain answer. For a client that merges, it waits for the group to close, or for
// anything else that is to be sent, and shares that snapshot.
void publish_answer(Connection *connection, Cause cause, int64_t arrived_us);
// These send what waits so. They leave `core->message` as it is.
void publish_merged(Connection *connection);
void publish_all_merged(Core *core);
// Sends every other connection what is due for it.
void publish_to_others(Core *core);

void publish_everything(Connection *connection, Cause cause);
// Sends the periodic snapshot, and closes chests whose right has run out.
void publish_by_the_clock(Connection *connection);

#endif
