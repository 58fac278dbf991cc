// An engine with its store and its transport. When a commit fails, the node drops all that it holds
// in memory and every client, and starts again from the store, as it would after a crash.
#ifndef COFFER_NODE_H
#define COFFER_NODE_H

#include "dispatch/engine.h"
#include "maintenance/edit.h"
#include "net/transport.h"
#include "node/node_settings.h"
#include "node/secrets.h"
#include "node/uv_lanes.h"

enum { NODE_IDLE_MS = 1000 };

// What the program does for its node.
typedef struct {
    void *context;
    // Is told of each change. At the first, the node's `has_served` is still false.
    void (*serving)(void *context, bool is_serving);
    // Makes a store that other nodes share, and that a JOB_OPEN opens. If this is NULL, the node
    // saves in its data folder.
    Store *(*create_shared_store)(void *context, Editor upgrade, Problem *problem);
} NodeHost;

typedef struct {
    NodeSettings settings;
    NodeHost host;
    uv_loop_t *loop;
    Stats stats;
    char *secret_path; // NULL with --dev
    Secrets secrets;
    int lock;
    Transport *transport;

    Reporter reporter;       // to the log, from any thread
    Problem last_advice;     // of the database's, which is not repeated
    Buffer other_catalog_in; // a world, as last logged
    Lanes *lanes;            // these two are NULL while the store is away
    Engine *engine;
    Catalog *catalog;      // only then; else the engine has it
    Faults catalog_faults; // of its files, when they were last read

    bool has_heard; // from a link, since the last flush
    bool has_served;
    bool is_serving;
    bool is_paused;
    bool is_stopping;
    bool has_failed; // in a way that no retry would mend
    bool is_standing_by;
    bool has_lost_store;    // so the lanes and the engine must go
    int64_t lease_ends_ms;  // 0 without one
    Problem last_complaint; // about the store, which is not repeated
    int64_t retry_at_ms;
    int64_t retry_delay_ms;
    int64_t tick_at_ms;
} Node;

// The first reads the catalog. The second takes a transport whose events are node_link_events, and
// opens the store. Each logs why it fails. Either way, node_close must follow.
bool node_init(Node *node, uv_loop_t *loop, const NodeSettings *settings, NodeHost host);
bool node_open(Node *node, Transport *transport);
void node_close(Node *node);

// A few words, for a node that is not serving.
const char *node_why_not_ready(const Node *node);

void node_read(Node *node);
// Returns the milliseconds until the next call. After a datagram, or once `has_heard`, NODE_IDLE_MS
// is too long.
int64_t node_tick(Node *node);
// Call before the loop sleeps. Returns true if it must not.
bool node_flush(Node *node);

// Reads the catalog and the secrets again.
void node_reload(Node *node);
// Whether the world clock stands still, also in any later engine.
void node_set_paused(Node *node, bool is_paused);
void node_stop(Node *node);
bool node_is_finished(Node *node);

#endif
