// Replication. While a transaction is open its updates are only marked as due; its end gives each
// client one message with all that changed for it, as whole inventories.
#ifndef COFFER_PUBLISH_H
#define COFFER_PUBLISH_H

#include "connection.h"

void publish_mark(Connection *connection);
void publish_mark_everything(Connection *connection);
// Marks the owner's inventory for the player, or for the chest's viewers.
void publish_mark_owner(const Owner *owner);

// Adds what is due for the connection to `core->message`, and emits that unless it is empty.
void publish_to(Connection *connection, Cause cause, int64_t arrived_us);
// Sends every other connection what is due for it.
void publish_to_others(Core *core);

void publish_everything(Connection *connection, Cause cause);
// Sends the periodic snapshot, and closes chests whose right has run out.
void publish_by_the_clock(Connection *connection);

#endif
