// How a sweep takes erased players out of one kind of document.
#ifndef COFFER_CLEANER_H
#define COFFER_CLEANER_H

#include "documents/waiters.h"
#include "erasure/erasures.h"

typedef struct {
    Engine *engine;
    const Erasures *erasures;
    int64_t world;
    Waiter *waiter;
} Cleaning;

typedef struct {
    const char *prefix; // of the keys
    size_t scanned_at_once;
    size_t cleaned_at_once;
    // Gets a sound document, on the lane's thread. The cleaning has no engine and no waiter then.
    bool (*has_erased_name)(const Cleaning *cleaning, Slice key, Slice cells);

    // These two return as cache_get does, and go by the document as it is by now. The first gets
    // a cell for each key that the second will get, and may be NULL.
    Reason (*prepare)(const Cleaning *cleaning, Slice keys);
    Reason (*clean)(const Cleaning *cleaning, Slice key);
} Cleaner;

// ledger.c. Their `prepare` pauses retention, and leaves it to the sweep to resume that.
extern const Cleaner MAILBOX_BALANCE_CLEANER;
extern const Cleaner PLAYER_BALANCE_CLEANER;
extern const Cleaner PAGE_CLEANER;
// owners.c
extern const Cleaner CHEST_CLEANER;
extern const Cleaner MAILBOX_CLEANER;
extern const Cleaner PLAYER_CLEANER;
// messages.c
extern const Cleaner EVENT_CLEANER;
extern const Cleaner KEY_CLEANER;
extern const Cleaner SESSION_CLEANER;
// set_aside.c
extern const Cleaner SET_ASIDE_CLEANER;

#endif
