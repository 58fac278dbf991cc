// What passes between a node's transport and its engine. `node` is the Node.
#ifndef COFFER_NODE_LINKS_H
#define COFFER_NODE_LINKS_H

#include "node/node.h"

Now node_now(void);
// The engine, for an event of a link, which never outlives it. The first such event after a flush
// tells it the time.
Engine *node_woken_engine(Node *node);
LinkEvents node_link_events(Node *node);

// For the EngineHost.
void node_send(void *node, LinkId link, Slice message);
void node_hang_up(void *node, LinkId link, Reason reason);
uint64_t node_delivered(void *node, LinkId link);

#endif
