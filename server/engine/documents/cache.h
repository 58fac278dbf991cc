// The one live copy of each saved document. It is loaded when first needed, and dropped once nobody
// has pinned it for a while. One whose load failed is never taken for an empty one.
#ifndef COFFER_CACHE_H
#define COFFER_CACHE_H

#include "documents/waiters.h"

typedef struct Cache Cache;
typedef struct Cached Cached;

// A type of document, whose live struct starts with a Cached.
typedef struct {
    const char *prefix; // of its keys
    size_t size;
    // `cells` is empty if there is no such document. Returns false for cells that make no sense.
    bool (*read)(Engine *engine, Cached *cached, Slice cells);
    void (*release)(Cached *cached);
} CachedType;

typedef enum { CACHED_LOADING, CACHED_READY, CACHED_FAILED, CACHED_ELSEWHERE } CachedState;

typedef LIST(uint64_t) Tickets;

struct Cached {
    const CachedType *type;
    Buffer key;
    CachedState state;
    size_t pins;
    int64_t idle_since_us;
    bool is_spent;       // see cache_evict_soon
    bool is_insisted_on; // by one who is not among its waiters
    int64_t state_since_us;
    uint64_t holder_hash;       // of the world that had it at the last try to load it
    struct Cached *prev, *next; // among the idle, while `pins` is 0
    Tickets waiters;
    Buffer unsaved; // cells, for the open group
    uint32_t unsaved_count;
};

// `contested` gets each load that finds another world's node holding its document. It must see to
// it that cache_finish_load or cache_load follows.
Cache *cache_create(void (*contested)(Engine *engine, Cached *cached, const StoreJob *job));
void cache_destroy(Cache *cache);

// Returns REASON_OK, STILL_WAITING, REASON_LOAD_FAILED or REASON_HELD_ELSEWHERE. The result lasts
// until the next flush unless it is pinned. The waiter may be NULL.
Reason cache_get(Engine *engine, Waiter *waiter, const CachedType *type, Slice name,
                 Cached **cached);

// Gets many documents in one wait. Start from all zeros, and add what cache_get gives for each,
// without a waiter.
typedef struct {
    Cached *last_loading;
    Reason failure;
} LoadSet;

void load_set_add(LoadSet *set, Reason reason, Cached *cached);
// As cache_get, for all of them.
Reason load_set_await(Engine *engine, const LoadSet *set, Waiter *waiter);

// NULL unless it is in memory, in any state.
Cached *cache_find(const Engine *engine, const CachedType *type, Slice name);
Cached *cache_find_by_key(const Engine *engine, Slice key);
// For a name that was never used.
Cached *cache_add_new(Engine *engine, const CachedType *type, Slice name);
// All that is in memory, by key.
const Map *cache_entries(const Engine *engine);

Slice cached_key(const Cached *cached);
Slice cached_name(const Cached *cached);
// Whether it is pinned for more than its unsaved cells.
bool cached_is_in_use(const Cached *cached);
void cache_pin(Engine *engine, Cached *cached);
void cache_unpin(Engine *engine, Cached *cached);

// For a document that changes often, which must then be saved in no other way. Of all that one
// group does to a cell, only the last is saved. An empty value deletes the cell.
void cache_save_cell(Engine *engine, Cached *cached, Cell cell);
void cache_erase_saved(Engine *engine, Cached *cached);
// Moves those cells into the open group's patches.
void cache_gather_unsaved(Engine *engine);
bool cache_has_unsaved(const Engine *engine);

// Makes the waiter, which may be NULL, wait for the second of these. Returns STILL_WAITING.
Reason cache_await(Engine *engine, Waiter *waiter, Cached *cached);
void cache_wake_waiters(Engine *engine, Cached *cached);

// Asks the store for it, or again.
void cache_load(Engine *engine, const Cached *cached, Note want);
// Wakes those who wait. Unless it is ready, it is then dropped.
void cache_finish_load(Engine *engine, Cached *cached, CachedState state);
// Nobody may have it pinned.
void cache_drop(Engine *engine, Cached *cached);
// For one that upkeep has loaded and is done with. Once idle it is the first to go, unless someone
// gets it before that.
void cache_evict_soon(Engine *engine, Cached *cached);
// Call once for each group.
void cache_evict(Engine *engine);

#endif
