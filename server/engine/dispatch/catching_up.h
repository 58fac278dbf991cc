// Runs the processes of owners that are behind, each step as a recorded transaction of its own, in
// the order of their times. Owners that are in use catch up at each tick. Any other catches up when
// somebody wants it, who waits as for a load. So an idle owner costs nothing.
//
// It cannot fail: a process that is refused is put off, and holds up nobody meanwhile.
#ifndef COFFER_CATCHING_UP_H
#define COFFER_CATCHING_UP_H

#include "common/context.h"

// Each does a bounded slice of work. The second has one slice for each group.
void catching_up_tick(Engine *engine);
void catching_up_serve_wanted(Engine *engine);
// Call when a group has ended. Returns whether owners are still wanted.
bool catching_up_begin_round(Engine *engine);

#endif
