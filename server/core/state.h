// The whole of a core, for the files that make it up.
#ifndef COFFER_STATE_H
#define COFFER_STATE_H

#include "connections/connection.h"
#include "documents/cache.h"
#include "documents/group_commit.h"
#include "documents/holds.h"
#include "documents/outlines.h"
#include "documents/owner.h"
#include "documents/world.h"
#include "documents/world_clock.h"
#include "ledger/ledger.h"
#include "ledger/retention.h"

struct Core {
    CoreHost host;
    CoreSettings settings;
    CoreState state;
    Now now;
    WorldClock clock;
    Buffer secrets[2];
    Catalog *catalog;
    Outline outline; // of that catalog

    Map connections; // by link
    TAILQ_HEAD(, Connection) anonymous;
    TAILQ_HEAD(, Connection) in_turn; // for a tick
    LIST(LinkId) held_up;             // by the rate limit, or because they are behind in reading
    LIST(Connection *) ended; // freed at the next flush, so that no caller is left holding one
    TAILQ_HEAD(, Connection) loading; // whose request waits for the store; the longest first
    Cache cache;
    Map damaged; // keys
    Holds holds;
    Groups groups;

    World world;
    LIST(Connection *) listeners; // to news, and perhaps to events
    Buffer news;                  // that they have yet to hear
    bool has_new_events;
    int64_t piles_due_ms; // on the world clock; none expires before

    Retention retention;

    Txn txn;
    Ledger ledger;
    Owners changed;         // by the transaction
    LIST(Connection *) due; // to hear of it
    LIST(LinkId) merging;   // that have answers waiting for the group to close
    Buffer message;         // scratch
    Buffer cell;            // scratch
};

PRINTF_LIKE(3) void core_log(const Core *core, LogLevel level, const char *format, ...);

#endif
