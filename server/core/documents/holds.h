// Handing players, mailboxes and keys from one world's node to another's. A node holds what it has
// in memory. It lets go in the commit that has its last changes, so the next holder sees them all.
#ifndef COFFER_HOLDS_H
#define COFFER_HOLDS_H

#include "cache.h"

typedef struct {
    Cached *cached;
    Note want;
} Contest;

typedef struct {
    Buffer notes; // for the open group
    bool is_polling;
    int64_t poll_at_us;
    Map wanted;              // by key: what other nodes want of this one
    LIST(Contest) contested; // what this one wants of others, to load again at the next tick
    Slice refusing_world;    // while requests learn that it has their player
} Holds;

// Leaves a note with the open group, if the key and the store are shared.
void holds_note(Core *core, Slice key, Note note, Slice text);
// For a load that found another node holding the document.
void holds_contest(Core *core, Cached *cached, const StoreJob *job);

void holds_tick(Core *core);
void holds_polled(Core *core, Slice notes);
// Ends the use of what others want. Call outside any request.
void holds_give_way(Core *core);
// Lets go of that. Call once all changes are among the open group's patches.
void holds_let_go(Core *core);
void holds_free(Holds *holds);

#endif
