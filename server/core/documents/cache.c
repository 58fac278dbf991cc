#include "damage.h"
#include "inbox.h"
#include "state.h"
#include "text.h"

#include <string.h>

Slice cached_key(const Cached *cached) {
    return buffer_slice(&cached->key);
}

Slice cached_name(const Cached *cached) {
    return slice_from(cached_key(cached), strlen(cached->type->prefix));
}

void cache_pin(Core *core, Cached *cached) {
    if (cached->pins++ == 0) {
        TAILQ_REMOVE(&core->cache.idle, cached, idle);
        core->cache.idle_count--;
    }
}

void cache_unpin(Core *core, Cached *cached) {
    REQUIRE(cached->pins > 0);
    if (--cached->pins == 0) {
        cached->idle_since_us = core->now.steady_us;
        TAILQ_INSERT_TAIL(&core->cache.idle, cached, idle);
        core->cache.idle_count++;
    }
}

// Takes the key. The new entry is pinned once.
static Cached *add(Core *core, const CachedType *type, Buffer key) {
    Cached *cached = alloc_zeroed(1, type->size);
    *cached = (Cached){.type = type, .key = key, .pins = 1, .state_since_us = core->now.steady_us};
    map_put(&core->cache.by_key, cached_key(cached), cached);
    return cached;
}

static Buffer key_for(const CachedType *type, Slice name) {
    Buffer key = {0};
    buffer_append(&key, slice_of(type->prefix));
    buffer_append(&key, name);
    return key;
}

Cached *cache_find(const Core *core, const CachedType *type, Slice name) {
    char key[UINT8_MAX + 1];
    size_t length = strlen(type->prefix);
    slice_copy_text(slice_of(type->prefix), key, sizeof key);
    slice_copy_text(name, key + length, sizeof key - length);
    return map_get(&core->cache.by_key, (Slice){(const uint8_t *)key, length + name.size});
}

Cached *cache_create(Core *core, const CachedType *type, Slice name) {
    Cached *cached = add(core, type, key_for(type, name));
    cached->state = CACHED_READY;
    cache_unpin(core, cached);
    return cached;
}

void cache_load(Core *core, const Cached *cached, Note want) {
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_LOAD, .want = want};
    buffer_append(&job->input, cached_key(cached));
    group_read(core, job);
}

static Cached *start_loading(Core *core, const CachedType *type, Buffer key) {
    Cached *cached = add(core, type, key);
    cache_load(core, cached, NOTE_NONE);
    return cached;
}

static void await(Connection *asker, Cached *cached) {
    LIST_ADD(cached->waiters, asker->link);
    asker->is_waiting = true;
}

void load_set_add(LoadSet *set, Reason reason, Cached *cached) {
    if (reason == STILL_WAITING) {
        set->last_loading = cached;
    } else if (reason && !set->failure) {
        set->failure = reason;
    }
}

// Loads end in order, so waiting for the last spares a try for each of the others.
Reason load_set_await(const LoadSet *set, Connection *asker) {
    if (set->failure || set->last_loading == NULL) {
        return set->failure;
    }
    await(asker, set->last_loading);
    return STILL_WAITING;
}

Reason cache_get(Core *core, Connection *asker, const CachedType *type, Slice name,
                 Cached **cached) {
    *cached = cache_find(core, type, name);
    *cached = *cached ? *cached : start_loading(core, type, key_for(type, name));
    if ((*cached)->state == CACHED_LOADING) {
        if (asker) {
            await(asker, *cached);
        }
        return STILL_WAITING;
    }
    cache_pin(core, *cached); // to restart its idle time
    cache_unpin(core, *cached);
    CachedState state = (*cached)->state;
    return state == CACHED_READY    ? REASON_OK
           : state == CACHED_FAILED ? REASON_LOAD_FAILED
                                    : REASON_HELD_ELSEWHERE;
}

static void destroy(void *entry) {
    Cached *cached = entry;
    cached->type->release(cached);
    buffer_free(&cached->key);
    buffer_free(&cached->unsaved);
    free(cached->waiters.at);
    free(cached);
}

void cache_drop(Core *core, Cached *cached) {
    if (cached->state != CACHED_ELSEWHERE) {
        holds_note(core, cached_key(cached), NOTE_LET_GO, (Slice){0});
    }
    cache_pin(core, cached);
    REQUIRE(cached->pins == 1);
    destroy(map_remove(&core->cache.by_key, cached_key(cached)));
}

static void log_failure(const Core *core, const Cached *cached, const StoreJob *job) {
    Buffer key = {0};
    text_escape(&key, cached_key(cached));
    core_log(core, LOG_ERROR, "cannot load %s: %s", buffer_text(&key), job->problem.text);
    buffer_free(&key);
}

void cache_settle(Core *core, Cached *cached, CachedState state) {
    cached->state = state;
    cached->state_since_us = core->now.steady_us;
    LIST_EACH (i, cached->waiters) {
        inbox_wake(core, cached->waiters.at[i]);
    }
    cached->waiters.count = 0;
    cache_unpin(core, cached);
    if (state != CACHED_READY) {
        cache_drop(core, cached); // the next to ask tries again
    }
}

void cache_loaded(Core *core, const StoreJob *job) {
    Cached *cached = map_get(&core->cache.by_key, buffer_slice(&job->input));
    REQUIRE(cached && cached->state == CACHED_LOADING);
    if (!job->failed && job->held_by.size) {
        holds_contest(core, cached, job);
        return;
    }
    bool is_read = !job->failed && cached->type->read(core, cached, buffer_slice(&job->cells));
    if (!is_read && !job->failed) {
        damage_note(core, cached_key(cached));
    } else if (!is_read && !damage_is_known(core, cached_key(cached))) {
        log_failure(core, cached, job);
    }
    cache_settle(core, cached, is_read ? CACHED_READY : CACHED_FAILED);
}

// A request that waits is tried again from its start. If what it has got so far could be dropped
// to make room meanwhile, one that needs more than the cache keeps would never finish.
static bool is_evictable(const Core *core, const Cached *oldest) {
    const Connection *waiter = TAILQ_FIRST(&core->loading);
    bool may_be_needed = waiter && oldest->idle_since_us >= waiter->loading_since_us;
    return core->now.steady_us - oldest->idle_since_us > IDLE_MS_MAX * INT64_C(1000) ||
           (core->cache.idle_count > IDLE_ENTRIES_MAX && !may_be_needed);
}

void cache_evict(Core *core) {
    Cache *cache = &core->cache;
    while (cache->idle_count && is_evictable(core, TAILQ_FIRST(&cache->idle))) {
        cache_drop(core, TAILQ_FIRST(&cache->idle));
    }
}

void cache_free(Cache *cache) {
    map_clear(&cache->by_key, destroy);
}
