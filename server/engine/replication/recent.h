// The slots that an owner's last transactions changed, so that a client which asks for changes only
// need not be sent the rest. Whenever they do not reach back far enough, it gets everything.
#ifndef COFFER_RECENT_H
#define COFFER_RECENT_H

#include "documents/owner.h"

// Call for each slot that a commit changes, before the revision rises.
void recent_note(SlotRef ref);
// Call for any other change to what a snapshot shows.
void recent_forget(Owner *owner);

// One inventory of an update.
typedef struct {
    Owner *owner;
    int64_t handle;
    int64_t *known; // the revision that the client has, or 0; it is brought up to date
    bool is_followed;
} Showing;

// Appends the owner's inventory, or what has changed in it.
void recent_put(Engine *engine, Buffer *out, Showing showing, bool wants_changes_only);

#endif
