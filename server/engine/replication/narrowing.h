// Keeps each open chest to what its viewer's permits show, and tells the client those permits.
//
// A change in a container that is hidden must not even show as a message, or in the revision. So a
// view that has ever hidden one counts its own revisions, and is always sent whole.
#ifndef COFFER_NARROWING_H
#define COFFER_NARROWING_H

#include "replication/replica.h"

enum { VIEW_IS_NEW = -1 }; // as its `permits_due_ms`

// Works the permits out again if they are due. Returns false if the player has no right left.
bool view_recheck_permits(Connection *connection, View *view);
// Has that done before the connection's next request or update.
void view_mark_permits(Connection *connection, View *view);

// For a commit, before its owners are marked.
void views_note_slots(const SlotRef *slots, size_t count);
void views_note_replaced(const Owner *chest);

int64_t view_revision(const View *view);
// A stand-in for the chest, with what the viewer sees. Free it with narrowed_free.
Inventory view_narrowed(const View *view);

#endif
