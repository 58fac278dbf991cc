// One client's link, from its accept to its end, and the way out for what it is sent.
#ifndef COFFER_CONNECTION_H
#define COFFER_CONNECTION_H

#include "owner.h"
#include "play.h"
#include "seal.h"
#include "session.h"

typedef enum {
    STAGE_ANONYMOUS, // challenged
    STAGE_PROVEN,    // its ticket is good; its session is being loaded
    STAGE_WELCOMED,  // it has yet to say that it holds the present catalog
    STAGE_JOINED,
    STAGE_ENDED,
} Stage;

typedef struct {
    int64_t handle;
    Owner *chest;
    bool is_due;
    int64_t known; // the revision that changes may be sent against, or 0
} View;

typedef struct {
    int64_t handle;
    Owner *owner;
    Inventory *glimpse; // as last sent; may be NULL
    bool is_stale;      // the owner has changed, perhaps unseen
    bool is_due;
} Watch;

struct Follow {
    int64_t handle;
    Owner *owner;
    Connection *follower;
    bool is_due;
    int64_t known; // as in a View
};

typedef struct Trader Trader;

typedef struct Inbound {
    STAILQ_ENTRY(Inbound) next;
    int64_t arrived_us;
    size_t size;
    uint8_t bytes[];
} Inbound;

struct Connection {
    Core *core;
    LinkId link;
    Stage stage;
    Seal seal;
    TAILQ_ENTRY(Connection) anonymous;
    TAILQ_ENTRY(Connection) in_turn;
    int64_t accepted_us;

    uint8_t nonce[NONCE_BYTES];
    Claims claims;
    int64_t ticket_digest;
    uint8_t wanted_session[SESSION_ID_BYTES];
    Session *session;
    Owner *player; // NULL for the game

    STAILQ_HEAD(, Inbound) inbox;
    size_t inbox_count;
    size_t inbox_bytes;
    bool is_waiting; // for the store
    bool is_loading; // listed in the core's `loading`
    int64_t loading_since_us;
    TAILQ_ENTRY(Connection) loading;
    bool is_held_up; // listed in the core's `held_up`
    bool is_listening;
    StoreJob *scan; // finished, for the first message to use
    uint64_t bytes_emitted;
    size_t catalog_fetched;
    Buffer upload;
    int64_t next_event; // 0 unless it listens as a consumer
    Map follows;        // by the owner's address
    LIST(Follow *) due_follows;
    Map flags;            // a player's, as the client has been told
    int64_t flags_due_ms; // none changes before
    char asked_to_trade[NAME_BYTES_MAX + 1];
    Trader *trader; // NULL outside a trade

    View views[OPEN_CHESTS_MAX]; // by rising handle
    size_t view_count;
    LIST(Watch) watches; // likewise
    bool is_due;         // listed in the core's `due`
    bool is_own_due;
    bool wants_changes_only;
    bool wants_merging;
    Cause merged_cause;
    int64_t own_known; // as in a View
    Buffer merged;     // answers that will share a snapshot
    int64_t merged_since_us;
    Buffer notices; // closed sections and the like, that it has yet to hear
    int64_t periodic_at_us;
};

// NULL for one that has ended.
Connection *connection_find(const Core *core, LinkId link);
void connection_set_stage(Connection *connection, Stage stage);
// Whether it is logged in, and waits neither for the store nor for its client to read.
bool connection_is_served(const Connection *connection);
void connection_tick(Connection *connection);
// Call with true after each try of a request that has to wait, and with false when it no longer
// does.
void connection_set_loading(Connection *connection, bool is_loading);

// Seals `core->message`, empties it, and queues it behind the open group.
// `arrived_us` is that of the request which it answers, or -1.
void connection_queue(Connection *connection, int64_t arrived_us);
// The same for what is no update. Answers that wait to be merged go first.
void connection_emit(Connection *connection);
// Tells the client why, with proof if it has a key. `final` means that its session is over.
void connection_end(Connection *connection, Reason reason, bool final);
// The same for good, with a cause for the log and for the client.
void connection_refuse(Connection *connection, Reason reason, const char *cause);
void connection_destroy(void *connection);

#endif
