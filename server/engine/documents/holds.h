// Handing players, mailboxes and keys from one world's node to another's. A node holds what it has
// in memory. It lets go in the commit that has its last changes, so the next holder sees them all.
// A node that cannot keep its lease fails.
#ifndef COFFER_HOLDS_H
#define COFFER_HOLDS_H

#include "documents/cache.h"

// For a load that found another node holding the document.
void holds_contest(Engine *engine, Cached *cached, const StoreJob *job);
// While waiters are woken to REASON_HELD_ELSEWHERE: the world that has what they wanted.
Slice holds_refusing_world(const Engine *engine);

// The node that holds the player, if there is one, gets the text through `notice_arrived`. It is a
// name, or empty.
void holds_send_notice(Engine *engine, Slice player, Slice text);

void holds_tick(Engine *engine);
// Ends the use of what others want. Call outside any request.
void holds_give_way(Engine *engine);
// Lets go of that. Call once all changes are among the open group's patches.
void holds_let_go(Engine *engine);

#endif
