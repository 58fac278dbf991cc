// Gets the catalog to a client. It hears the hash, fetches the text unless it has it, and joins.
// Until then it gets no snapshot, whose ids it could not read, and its requests wait. A reload
// starts this anew.
#ifndef COFFER_JOINING_H
#define COFFER_JOINING_H

#include "connection.h"

// Adds the announcement to `core->message`, and emits that.
void joining_announce(Connection *connection);
void joining_fetch(Connection *connection, const WireFetch *fetch);
void joining_join(Connection *connection, const WireJoin *join);

#endif
