// The one live copy of each saved document. It is loaded when first needed, and dropped once nobody
// has pinned it for a while. One whose load failed is never taken for an empty one.
#ifndef COFFER_CACHE_H
#define COFFER_CACHE_H

#include "core.h"

#include <sys/queue.h>

// Not an outcome: the connection waits, and its message is tried again from the start.
#define STILL_WAITING ((Reason)REASON_MAX)

typedef struct Connection Connection;
typedef struct Cached Cached;

// A type of document, whose live struct starts with a Cached.
typedef struct {
    const char *prefix; // of its keys
    size_t size;
    // `cells` is empty if there is no such document. Returns false for cells that make no sense.
    bool (*read)(Core *core, Cached *cached, Slice cells);
    void (*release)(Cached *cached);
} CachedType;

typedef enum { CACHED_LOADING, CACHED_READY, CACHED_FAILED, CACHED_ELSEWHERE } CachedState;

struct Cached {
    const CachedType *type;
    Buffer key;
    CachedState state;
    size_t pins;
    int64_t idle_since_us;
    int64_t state_since_us;
    TAILQ_ENTRY(Cached) idle; // listed while `pins` is 0
    LIST(LinkId) waiters;
    Buffer unsaved; // cells, for the open group
    uint32_t unsaved_count;
};

typedef struct {
    Map by_key;
    TAILQ_HEAD(, Cached) idle; // longest idle first
    size_t idle_count;
} Cache;

// Returns REASON_OK, STILL_WAITING, REASON_LOAD_FAILED or REASON_HELD_ELSEWHERE. The result lasts
// until the next flush unless it is pinned. The asker, which may be NULL, waits for a load.
Reason cache_get(Core *core, Connection *asker, const CachedType *type, Slice name,
                 Cached **cached);
// Gets many documents in one wait. Start from all zeros, and add what cache_get gives for each,
// without an asker.
typedef struct {
    Cached *last_loading;
    Reason failure;
} LoadSet;

void load_set_add(LoadSet *set, Reason reason, Cached *cached);
// As cache_get, for all of them.
Reason load_set_await(const LoadSet *set, Connection *asker);

// NULL unless it is in memory, in any state.
Cached *cache_find(const Core *core, const CachedType *type, Slice name);
// For a name that was never used.
Cached *cache_create(Core *core, const CachedType *type, Slice name);
Slice cached_key(const Cached *cached);
Slice cached_name(const Cached *cached);

void cache_pin(Core *core, Cached *cached);
void cache_unpin(Core *core, Cached *cached);

void cache_loaded(Core *core, const StoreJob *job);
// Asks the store for it, or again.
void cache_load(Core *core, const Cached *cached, Note want);
// Ends its loading, and wakes those who wait. Unless it is ready, it is then dropped.
void cache_settle(Core *core, Cached *cached, CachedState state);
// Nobody may have it pinned.
void cache_drop(Core *core, Cached *cached);
void cache_evict(Core *core);
void cache_free(Cache *cache);

#endif
