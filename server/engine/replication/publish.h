// Sends what is due. The end of a transaction gives each client one message with all that changed
// for it, so no client ever sees half of one. Only what is committed is ever sent.
#ifndef COFFER_PUBLISH_H
#define COFFER_PUBLISH_H

#include "replication/replica.h"

// An answer, and the sections that belong to it.
typedef struct {
    Slice sections;
    Cause cause;
    int64_t arrived_us; // when its request did
    bool may_wait;      // to share a snapshot with later answers, if the client merges
} Reply;

// Sends the answer, with all that is due for its connection.
void publish_reply(Connection *connection, Reply reply);
// Sends every other connection what is due for it, and listeners their news and events.
void publish_to_others(Engine *engine);
// A client that is behind in reading is not sent each change that others make. This sends the
// latest state to those who have read on.
void publish_postponed(Engine *engine);
// These send the answers that wait to be merged.
void publish_merged(Connection *connection);
void publish_all_merged(Engine *engine);
void publish_everything(Connection *connection, Cause cause);
// Sends the periodic snapshot, and closes chests whose right has run out.
void publish_by_the_clock(Connection *connection);

// Of all that the connection has been sent, or is due.
int64_t publish_state_hash(Connection *connection);

#endif
