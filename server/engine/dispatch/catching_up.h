// Runs the processes of owners that are behind, each step as a recorded transaction of its own, in
// the order of their times. Owners that are in use catch up at each tick. Any other catches up when
// somebody wants it, who waits as for a load. So an idle owner costs nothing.
//
// It cannot fail: a process that is refused is put off, and holds up nobody meanwhile.
//
// Its records count against the share of the ledger of whoever causes them: a player's own against
// theirs, an open chest's against its viewers', and any other against the player who wants it.
#ifndef COFFER_CATCHING_UP_H
#define COFFER_CATCHING_UP_H

#include "dispatch/request.h"

// Each does a bounded slice of work. The second has one slice for each group.
void catching_up_tick(Engine *engine);
void catching_up_serve_wanted(Engine *engine);
// Call when a group has ended. Returns whether owners are still wanted.
bool catching_up_begin_round(Engine *engine);
// Call before a request gets an owner. A player who is to make it catch up may have to wait.
Reason catching_up_charge_asker(Request *request, OwnerName name);

#endif
