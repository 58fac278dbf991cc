// Runs a node on its libuv loop, which sleeps until a datagram, a finished commit, the next tick,
// or whatever else the program has put on it. It stops the loop once the node is finished.
#ifndef COFFER_UV_NODE_H
#define COFFER_UV_NODE_H

#include "node/node.h"

// All zeros before the start.
typedef struct {
    Node *node;
    uv_timer_t tick;
    uv_prepare_t before_sleep;
    uv_poll_t socket;
    bool has_socket;
    int64_t stop_by_ms;
} NodeRunner;

// The node is open.
void runner_start(NodeRunner *runner, Node *node);
// Once, if the node's transport has a socket to read.
void runner_watch_socket(NodeRunner *runner);
// After any call into the node from outside.
void runner_wake(NodeRunner *runner);
// Has the node say goodbye and save, for a few seconds at most. A second call changes nothing.
void runner_stop(NodeRunner *runner);
// Before node_close. The loop must then run again, to close the handles.
void runner_close(NodeRunner *runner);

#endif
