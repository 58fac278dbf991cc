// Where a client's messages enter the engine. They are handled strictly in order: while the first
// waits for a load, for its budget, for its turn or for the client to read, the rest wait behind
// it. Requests also wait while their client takes a new catalog, and only its messages for that
// overtake them. A message that is altered, or one too many, ends the connection.
#ifndef COFFER_INBOX_H
#define COFFER_INBOX_H

#include "sessions/connection.h"

void inbox_open(Connection *connection);
void inbox_receive(Connection *connection, Slice message);
// Handles messages until one has to wait.
void inbox_advance(Connection *connection);
// Goes on for all that wait for anything but the store.
void inboxes_retry(Engine *engine);
OwnerUse inbox_use_of_player(const Owner *owner);

#endif
