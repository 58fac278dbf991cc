// What each client has a copy of, and who has a copy of each owner. While a transaction is open,
// updates are only marked as due here; publish.h sends them. All of this ends with the link.
#ifndef COFFER_REPLICA_H
#define COFFER_REPLICA_H

#include "rules/reach.h"
#include "sessions/connection.h"

// A chest that a player has open.
typedef struct {
    int64_t handle;
    Owner *chest;
    bool is_due;
    int64_t known; // the revision that changes may be sent against, or 0

    // See narrowing.h.
    Permits permits;               // as the client has been told
    int64_t permits_due_ms;        // they do not change before
    int64_t revision;              // its own, from when it first hides something; else 0
    bool has_changed;              // in what it shows, by the commit at hand
    char mark[NAME_BYTES_MAX + 1]; // the chest's, as of that revision
} View;

static inline bool view_shows_all(const View *view) {
    return permits_find(&view->permits, "")->verbs & MAY_VIEW;
}

// An owner that the game shows a player.
typedef struct {
    int64_t handle;
    Owner *owner;
    Inventory *visible; // the part that the watcher may see, as last sent; may be NULL
    bool is_stale;      // the owner has changed, perhaps unseen
    bool is_due;
} Watch;

// An owner that the game follows.
typedef struct {
    int64_t handle;
    Owner *owner;
    Connection *follower;
    bool is_due;
    int64_t known; // as in a View
} Follow;

// Answers that will share a snapshot.
typedef struct {
    Buffer answers;
    Cause cause;
    int64_t since_us;
} Merged;

typedef struct {
    bool is_due;       // listed in the publisher's `due`
    bool is_postponed; // listed in its `postponed`
    bool is_own_due;
    bool wants_changes_only;
    bool wants_merging;
    int64_t own_known; // as in a View
    int64_t periodic_at_us;
    Merged merged;
    Buffer notices; // closed sections and the like, that it has yet to hear

    Map flags;            // a player's, as the client has been told
    int64_t flags_due_ms; // none changes before

    LIST(View) views;    // by rising handle
    LIST(Watch) watches; // likewise
    Map follows;         // by the owner's address
    LIST(Follow *) due_follows;
    Map postponed_follows; // by the owner's address, the longest first
} Replica;

typedef struct {
    LIST(Connection *) viewers;
    LIST(Connection *) watchers;
    LIST(Follow *) followers;
    bool is_narrowed; // some view of it has had a revision of its own
} Audience;

typedef struct Publisher {
    LIST(Connection *) due;
    LIST(LinkId) merging;    // that have answers waiting for the group to close
    const Connection *asker; // whose request is running, if any
    LIST(LinkId) postponed;
    Buffer spare; // room for an update, so that each need not grow its own
} Publisher;

void publisher_destroy(Publisher *publisher);

Replica *replica_of(Connection *connection);
Audience *audience_of(Owner *owner);
// The same, but only to look at.
const Audience *audience_find(const Owner *owner);

// NULL unless the connection has that chest open, or watches that owner.
View *replica_find_view(Connection *connection, const Owner *chest);
Watch *replica_find_watch(Connection *connection, const Owner *owner);

// The connection is looked at when the request is over.
void replica_mark(Connection *connection);
// Queues the section for its next update.
void replica_notify(Connection *connection, const Section *notice);
// If the follower is behind in reading and has not asked for this change, it is postponed instead.
void replica_mark_follow(Follow *follow);
// What is due for a connection that is behind stays due, until publish_postponed or its next
// answer.
void replica_postpone(Connection *connection);
// This does not even go with an answer, or one busy player could hold up all of the game's
// requests.
void replica_postpone_follow(Follow *follow);
// The next update has all of those after all.
void replica_mark_postponed(Connection *connection);
// Marks the owner's inventory for the player, and for all who view, watch or follow it.
void replica_mark_owner(const Owner *owner);
// The next update has all that a player may see whole, or all that the game follows.
void replica_mark_all_seen(Connection *connection);
void replica_mark_all_followed(Connection *connection);

#endif
