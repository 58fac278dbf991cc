// An engine with its store and its transport. When a commit fails, the node drops all that it holds
// in memory and every client, and starts again from the store, as it would after a crash.
#ifndef COFFER_NODE_H
#define COFFER_NODE_H

#include "dispatch/engine.h"
#include "maintenance/edit.h"
#include "net/transport.h"
#include "program/secrets.h"
#include "program/settings.h"
#include "program/uv_lanes.h"

enum { NODE_IDLE_MS = 1000 };

typedef struct {
    Settings settings;
    uv_loop_t *loop;
    Stats stats;
    char *secret_path; // NULL with --dev
    Secrets secrets;
    int lock;
    Transport *transport;
    struct Api *api; // NULL without --web

    Reporter reporter;       // to the log, from any thread
    Problem last_advice;     // of the database's, which is not repeated
    Buffer other_catalog_in; // a world, as last logged
    char *name;              // in a database
    Lanes *lanes;            // these two are NULL while the store is away
    Engine *engine;
    Catalog *catalog;      // only then; else the engine has it
    Faults catalog_faults; // of its files, when they were last read

    bool has_heard; // from a link, since the last flush
    bool has_served;
    bool has_fewer_places; // than --max-clients, because the transport has
    bool is_serving;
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

// Logs why it fails. Either way, node_close must follow.
bool node_open(Node *node, uv_loop_t *loop, const Settings *settings);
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
void node_stop(Node *node);
bool node_is_finished(Node *node);

#endif
