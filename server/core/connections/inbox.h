// Where a client's messages enter the core. They are handled strictly in order: while the first
// waits for a load, for the rate limit or for the client to read, the rest wait behind it, up to a
// limit. Requests also wait while their client takes a new catalog, and only its messages for that
// overtake them.
#ifndef COFFER_INBOX_H
#define COFFER_INBOX_H

#include "connection.h"

// Handles messages until one has to wait.
void inbox_advance(Connection *connection);
// Goes on after a load or a scan.
void inbox_wake(Core *core, LinkId link);
// Goes on for all that wait for anything else.
void inboxes_retry(Core *core);
void inbox_clear(Connection *connection);

#endif
