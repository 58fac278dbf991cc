// A node on a thread of its own, with links for clients in the same process. All calls come from
// other threads, and wait until the node has done as told.
#ifndef COFFER_NODE_THREAD_H
#define COFFER_NODE_THREAD_H

#include "embedded/local_hub.h"
#include "net/address.h"
#include "node/node_settings.h"

typedef struct NodeThread NodeThread;

// Returns once the node serves. It borrows the hub and the settings' texts, and logs why it gives
// NULL.
NodeThread *node_thread_start(const NodeSettings *settings, Hub *hub);
void node_thread_stop(NodeThread *self);

// These two do not wait.
bool node_thread_is_serving(NodeThread *self);
Slice node_thread_secret(const NodeThread *self);

// Sets the address to the one with the real port.
bool node_thread_listen(NodeThread *self, Address *address, Problem *problem);
void node_thread_set_paused(NodeThread *self, bool is_paused);

#endif
