#include "damage.h"

#include "state.h"
#include "text.h"

void damage_put_name(Buffer *out, Slice key) {
    text_escape(out, slice_is(key, STRUCTURE_KEY) ? slice_of("the database's structure") : key);
}

static void log_about(const Core *core, LogLevel level, Slice key, const char *what) {
    Buffer name = {0};
    damage_put_name(&name, key);
    core_log(core, level, "%s %s", buffer_text(&name), what);
    buffer_free(&name);
}

bool damage_is_known(const Core *core, Slice key) {
    return map_get(&core->damaged, key) != NULL;
}

void damage_note(Core *core, Slice key) {
    if (!damage_is_known(core, key)) {
        map_put(&core->damaged, key, core);
        core->settings.stats->damage_found++;
        log_about(core, LOG_ERROR, key, "is damaged; stop the server and run `cofferd repair`");
    }
}

void damage_forget(Core *core, Slice key) {
    map_remove(&core->damaged, key);
}

static bool save_again(Core *core, Slice key) {
    if (slice_is(key, WORLD_KEY) && core->clock.is_running) {
        world_save_whole(core);
        return true;
    }
    Cached *cached = map_get(&core->cache.by_key, key);
    Owner *owner = cached && cached->state == CACHED_READY ? owner_of(cached) : NULL;
    if (owner && owner->inventory) {
        owner_save_whole(core, owner);
        return true;
    }
    return false;
}

void damage_note_reported(Core *core, const StoreJob *job) {
    Cell damaged;
    for (Reader reader = reader_of(buffer_slice(&job->damage)); cell_next(&reader, &damaged);) {
        if (save_again(core, damaged.name)) {
            core->settings.stats->damage_found++;
            log_about(core, LOG_WARNING, damaged.name,
                      "was damaged on disk, and is saved again from memory; check the disk");
        } else {
            damage_note(core, damaged.name);
        }
    }
}
