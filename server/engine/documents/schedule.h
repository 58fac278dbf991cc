// When each owner in memory next has a process to run. An owner whose time has come is **behind**,
// and nobody may read or change it until it has caught up: see dispatch/catching_up.h. None of this
// is saved, since it follows from the owners themselves.
#ifndef COFFER_SCHEDULE_H
#define COFFER_SCHEDULE_H

#include "documents/owner.h"

// Asks the owner's processes again. Each commit does that for the owners that it has changed.
void schedule_update(Engine *engine, Owner *owner);
// The same for all owners in memory, under a new catalog.
void schedule_update_all(Engine *engine);
// The same after a commit, before whose time nothing of that owner's can happen any more.
void schedule_note_commit(Engine *engine, Owner *owner, int64_t at_ms);

static inline bool owner_is_behind(const Engine *engine, const Owner *owner) {
    return owner->schedule.is_known && owner->schedule.due_ms <= engine->clock.now_ms;
}

// REASON_OK unless the owner is behind. Then it is **wanted**, and this gives STILL_WAITING. The
// waiter, which may be NULL, is woken once it has caught up.
Reason owner_await_catching_up(Engine *engine, Waiter *waiter, Owner *owner);

// The rest is for whoever runs the processes.

typedef struct {
    const Process *process;
    int64_t due_ms;
    int64_t until_ms; // up to which no other process of that owner's can interfere
} DueProcess;

// The one to run next. False if the owner is not behind.
bool schedule_find_due(Engine *engine, Owner *owner, DueProcess *due);
// For one that cannot run now. The owner is not behind on its account for a while.
void schedule_put_off(Engine *engine, Owner *owner, const Process *process);

// The next owner that is behind and in use, or NULL. Those that nobody uses are passed over.
Owner *schedule_take_in_use(Engine *engine);
// The owner that has been wanted for longest, or NULL. It stays wanted until one of the next two.
Owner *schedule_first_wanted(Engine *engine);
// Sends that owner to the back, so that one with much to do holds up no other.
void schedule_rotate_wanted(Engine *engine);
// Wakes those who wait for that owner.
void schedule_finish_wanted(Engine *engine);

#endif
