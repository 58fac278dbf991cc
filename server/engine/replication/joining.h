// Gets the catalog to a client. It hears the hash, fetches the text unless it has it, and joins.
// Until then it gets no snapshot, whose ids it could not read, and its requests wait. A reload
// starts this anew, and whatever was asked about the old catalog is passed over.
#ifndef COFFER_JOINING_H
#define COFFER_JOINING_H

#include "sessions/connection.h"

// For a connection that has just got its session.
void joining_welcome(Connection *connection);
void joining_announce_reload(Connection *connection);
void joining_fetch(Connection *connection, const WireFetch *fetch);
void joining_join(Connection *connection, const WireJoin *join);

#endif
