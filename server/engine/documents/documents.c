#include "documents/documents.h"

#include "documents/commits.h"
#include "documents/damage.h"
#include "documents/holds.h"
#include "documents/owner.h"
#include "documents/world.h"

void documents_create(Engine *engine) {
    engine->commits = commits_create();
    engine->cache = cache_create(holds_contest);
    engine->world = NEW(World);
}

void documents_destroy(Engine *engine) {
    cache_destroy(engine->cache);
    commits_destroy(engine->commits);
    world_free(engine->world);
    free(engine->world);
}

static bool save_again(Engine *engine, Slice key) {
    if (slice_is(key, WORLD_KEY) && engine->clock.is_running) {
        world_save_whole(engine);
        return true;
    }
    Cached *cached = cache_find_by_key(engine, key);
    Owner *owner = cached && cached->state == CACHED_READY ? owner_of(cached) : NULL;
    if (owner && owner->inventory) {
        owner_save_whole(engine, owner);
        return true;
    }
    return false;
}

static void note_reported_damage(Engine *engine, const StoreJob *job) {
    Cell damaged;
    for (Reader reader = reader_of(buffer_slice(&job->damage)); cell_next(&reader, &damaged);) {
        if (save_again(engine, damaged.name)) {
            damage_note_mended(engine, damaged.name);
        } else {
            damage_note(engine, damaged.name);
        }
    }
}

void documents_job_done(Engine *engine, StoreJob *job) {
    REQUIRE(job->finished != NULL);
    engine->settings.stats->store_jobs--;
    if (engine->state != ENGINE_FAILED) {
        note_reported_damage(engine, job);
        job->finished(engine, job);
    }
    store_job_destroy(job);
}

void documents_flush(Engine *engine) {
    if (commits_are_saving(engine)) {
        return;
    }
    cache_evict(engine);
    cache_gather_unsaved(engine);
    holds_let_go(engine);
    if (!commits_need_saving(engine)) {
        commits_release_open(engine);
        return;
    }
    world_save_counters(engine);
    FEATURES_CALL(engine, before_save, engine);
    commits_save_open(engine);
}

bool documents_are_idle(const Engine *engine) {
    return commits_are_idle(engine) && !cache_has_unsaved(engine);
}
