#include "documents/cache.h"

#include "base/text.h"
#include "documents/commits.h"
#include "documents/damage.h"

#include <string.h>
#include <utlist.h>

struct Cache {
    Map by_key;
    Cached *idle; // longest idle first
    size_t idle_count;
    size_t added;           // since the last eviction
    LIST(Cached *) unsaved; // each is pinned
    void (*contested)(Engine *engine, Cached *cached, const StoreJob *job);
};

Cache *cache_create(void (*contested)(Engine *engine, Cached *cached, const StoreJob *job)) {
    Cache *cache = NEW(Cache);
    cache->contested = contested;
    return cache;
}

static void destroy(void *entry) {
    Cached *cached = entry;
    cached->type->release(cached);
    buffer_free(&cached->key);
    buffer_free(&cached->unsaved);
    free(cached->waiters.at);
    free(cached);
}

void cache_destroy(Cache *cache) {
    map_clear(&cache->by_key, destroy);
    free(cache->unsaved.at);
    free(cache);
}

Slice cached_key(const Cached *cached) {
    return buffer_slice(&cached->key);
}

Slice cached_name(const Cached *cached) {
    return slice_from(cached_key(cached), strlen(cached->type->prefix));
}

bool cached_is_in_use(const Cached *cached) {
    return cached->pins > (cached->unsaved_count ? 1 : 0);
}

void cache_pin(Engine *engine, Cached *cached) {
    if (cached->pins++ == 0) {
        DL_DELETE(engine->cache->idle, cached);
        engine->cache->idle_count--;
    }
}

void cache_unpin(Engine *engine, Cached *cached) {
    REQUIRE(cached->pins > 0);
    if (--cached->pins > 0) {
        return;
    }
    cached->idle_since_us = engine->now.steady_us;
    if (cached->is_spent) {
        DL_PREPEND(engine->cache->idle, cached);
    } else {
        DL_APPEND(engine->cache->idle, cached);
    }
    engine->cache->idle_count++;
}

void cache_evict_soon(Engine *engine, Cached *cached) {
    cache_pin(engine, cached);
    cached->is_spent = true;
    cache_unpin(engine, cached);
}

// The new entry is loading, and is pinned for that.
static Cached *add(Engine *engine, const CachedType *type, Slice name) {
    REQUIRE(type->size >= sizeof(Cached));
    Cached *cached = alloc_zeroed(1, type->size);
    *cached = (Cached){.type = type, .pins = 1, .state_since_us = engine->now.steady_us};
    buffer_append(&cached->key, slice_of(type->prefix));
    buffer_append(&cached->key, name);
    map_put(&engine->cache->by_key, cached_key(cached), cached);
    engine->cache->added++;
    return cached;
}

Cached *cache_find_by_key(const Engine *engine, Slice key) {
    return map_get(&engine->cache->by_key, key);
}

Cached *cache_find(const Engine *engine, const CachedType *type, Slice name) {
    char key[UINT8_MAX + 1];
    size_t length = strlen(type->prefix);
    slice_copy_text(slice_of(type->prefix), key, sizeof key);
    slice_copy_text(name, key + length, sizeof key - length);
    return map_get(&engine->cache->by_key, (Slice){(const uint8_t *)key, length + name.size});
}

Cached *cache_add_new(Engine *engine, const CachedType *type, Slice name) {
    Cached *cached = add(engine, type, name);
    cached->state = CACHED_READY;
    cache_unpin(engine, cached);
    return cached;
}

const Map *cache_entries(const Engine *engine) {
    return &engine->cache->by_key;
}

void cache_drop(Engine *engine, Cached *cached) {
    REQUIRE(cached->pins == 0 && cached->unsaved_count == 0);
    if (cached->state != CACHED_ELSEWHERE) {
        commits_leave_note(engine, cached_key(cached), NOTE_LET_GO, (Slice){0});
    }
    cache_pin(engine, cached); // which takes it off the idle list
    destroy(map_remove(&engine->cache->by_key, cached_key(cached)));
}

// One who is woken may at once wait for the same document again, for its catching up.
void cache_wake_waiters(Engine *engine, Cached *cached) {
    REQUIRE(cached->pins > 0);
    Tickets woken = cached->waiters;
    cached->waiters = (Tickets){0};
    LIST_EACH (i, woken) {
        waiter_wake(engine, woken.at[i]);
    }
    free(woken.at);
}

void cache_finish_load(Engine *engine, Cached *cached, CachedState state) {
    REQUIRE(cached->state == CACHED_LOADING && state != CACHED_LOADING);
    cached->state = state;
    cached->state_since_us = engine->now.steady_us;
    cache_wake_waiters(engine, cached);
    cache_unpin(engine, cached);
    if (state != CACHED_READY) {
        cache_drop(engine, cached); // the next to ask tries again
    }
}

static void log_failure(const Engine *engine, const Cached *cached, const StoreJob *job) {
    Buffer key = {0};
    text_escape(&key, cached_key(cached));
    engine_log(engine, LOG_ERROR, "cannot load %s: %s", buffer_text(&key), job->problem.text);
    buffer_free(&key);
}

static CachedState read_loaded(Engine *engine, Cached *cached, const StoreJob *job) {
    if (job->failed) {
        if (!damage_is_known(engine, cached_key(cached))) {
            log_failure(engine, cached, job);
        }
        return CACHED_FAILED;
    }
    if (!cached->type->read(engine, cached, buffer_slice(&job->cells))) {
        damage_note(engine, cached_key(cached));
        return CACHED_FAILED;
    }
    return CACHED_READY;
}

static void take_loaded(void *context, StoreJob *job) {
    Engine *engine = context;
    Cached *cached = cache_find_by_key(engine, buffer_slice(&job->input));
    REQUIRE(cached && cached->state == CACHED_LOADING);
    if (!job->failed && job->held_by.size) {
        engine->cache->contested(engine, cached, job);
        return;
    }
    cache_finish_load(engine, cached, read_loaded(engine, cached, job));
}

void cache_load(Engine *engine, const Cached *cached, Note want) {
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_LOAD, .want = want};
    buffer_append(&job->input, cached_key(cached));
    commits_read(engine, job, take_loaded);
}

Reason cache_await(Engine *engine, Waiter *waiter, Cached *cached) {
    if (waiter && waiter->wake) {
        LIST_ADD(cached->waiters, waiter_begin(engine, waiter));
    } else if (waiter && waiter->insists) {
        cached->is_insisted_on = true;
    }
    return STILL_WAITING;
}

Reason cache_get(Engine *engine, Waiter *waiter, const CachedType *type, Slice name,
                 Cached **cached) {
    *cached = cache_find(engine, type, name);
    if (*cached == NULL) {
        *cached = add(engine, type, name);
        cache_load(engine, *cached, NOTE_NONE);
    }
    switch ((*cached)->state) {
    case CACHED_LOADING:
        return cache_await(engine, waiter, *cached);
    case CACHED_FAILED:
        return REASON_LOAD_FAILED;
    case CACHED_ELSEWHERE:
        return REASON_HELD_ELSEWHERE;
    default:
        cache_pin(engine, *cached); // to restart its idle time
        (*cached)->is_spent = false;
        cache_unpin(engine, *cached);
        return REASON_OK;
    }
}

void load_set_add(LoadSet *set, Reason reason, Cached *cached) {
    if (reason == STILL_WAITING) {
        set->last_loading = cached;
    } else if (reason && !set->failure) {
        set->failure = reason;
    }
}

// Loads end in order, so waiting for the last spares a try for each of the others.
Reason load_set_await(Engine *engine, const LoadSet *set, Waiter *waiter) {
    if (set->failure || set->last_loading == NULL) {
        return set->failure;
    }
    return cache_await(engine, waiter, set->last_loading);
}

void cache_save_cell(Engine *engine, Cached *cached, Cell cell) {
    if (cached->unsaved_count++ == 0) {
        cache_pin(engine, cached);
        LIST_ADD(engine->cache->unsaved, cached);
    }
    cell_put(&cached->unsaved, cell);
    work_count_cell(&engine->work, cell.value.size);
}

void cache_erase_saved(Engine *engine, Cached *cached) {
    cached->unsaved.size = 0;
    commits_erase(engine, cached_key(cached));
}

void cache_gather_unsaved(Engine *engine) {
    enum { CELLS_OF_ONE_REQUEST = 4, KEPT_BYTES_MAX = 256 };
    Buffer compacted = {0};
    LIST_EACH (i, engine->cache->unsaved) {
        Cached *cached = engine->cache->unsaved.at[i];
        Slice cells = buffer_slice(&cached->unsaved);
        if (cached->unsaved_count > CELLS_OF_ONE_REQUEST) {
            compacted.size = 0;
            cells_compact(&compacted, cells);
            cells = buffer_slice(&compacted);
        }
        patches_set_all(commits_patches(engine), cached_key(cached), cells);
        cached->unsaved.size = 0;
        cached->unsaved_count = 0;
        if (cached->unsaved.room > KEPT_BYTES_MAX) {
            buffer_free(&cached->unsaved);
        }
        cache_unpin(engine, cached);
    }
    engine->cache->unsaved.count = 0;
    buffer_free(&compacted);
}

bool cache_has_unsaved(const Engine *engine) {
    return engine->cache->unsaved.count > 0;
}

static bool is_evictable(const Engine *engine, const Cached *oldest) {
    if (oldest->is_spent ||
        engine->now.steady_us - oldest->idle_since_us > IDLE_MS_MAX * INT64_C(1000)) {
        return true;
    }
    return engine->cache->idle_count > IDLE_ENTRIES_MAX &&
           oldest->idle_since_us < waiters_retrying_since_us(engine);
}

// Thousands may fall due together, and a shared store lets go of each in the next commit.
void cache_evict(Engine *engine) {
    enum { EVICTED_AT_ONCE = 256 };
    Cache *cache = engine->cache;
    size_t left = EVICTED_AT_ONCE + cache->added;
    cache->added = 0;
    for (; left && cache->idle_count && is_evictable(engine, cache->idle); left--) {
        cache_drop(engine, cache->idle);
    }
}
