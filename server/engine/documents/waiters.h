// Waiting for the store without blocking. Work that needs a load or a scan gives up with
// STILL_WAITING, and is tried again from its start when its waiter is woken.
#ifndef COFFER_WAITERS_H
#define COFFER_WAITERS_H

#include "common/context.h"

// Not an outcome, and never sent.
#define STILL_WAITING ((Reason)REASON_MAX)

typedef struct Waiter {
    void *context;
    // Without it nobody is woken: the load goes on, and a later try finds it done.
    void (*wake)(void *context);
    // How much it wants a player whom another world holds, given a preview of their cells. Without
    // it, they are only asked for.
    Note (*want_player)(void *context, Slice preview);
    // For one without `wake`: the load goes on even if another world holds the document.
    bool insists;

    uint64_t ticket; // 0 unless it is waiting
    StoreJob *scan;  // finished, for the next try to use

    bool is_retrying;
    int64_t retrying_since_us;
    struct Waiter *prev, *next; // among those that are retrying
} Waiter;

// Returns the ticket by which to wake it. A ticket outlasts its waiter without harm.
uint64_t waiter_begin(Engine *engine, Waiter *waiter);
// These two do nothing with a ticket that is spent. The first then gives NULL.
Waiter *waiter_find(const Engine *engine, uint64_t ticket);
void waiter_wake(Engine *engine, uint64_t ticket);
// For one that will never try again.
void waiter_cancel(Engine *engine, Waiter *waiter);

// Starts the scan or task, which it takes, in place of any that has finished. Returns
// STILL_WAITING.
Reason waiter_scan(Engine *engine, Waiter *waiter, StoreJob *job);
void waiter_drop_scan(Waiter *waiter);

// Call after each try. What a try has got stays in memory until the last, or else work that needs
// more than the cache keeps would never finish.
void waiter_set_retrying(Engine *engine, Waiter *waiter, bool is_retrying);
// When the longest of those began; INT64_MAX if there is none.
int64_t waiters_retrying_since_us(const Engine *engine);

#endif
