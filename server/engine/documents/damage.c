#include "documents/damage.h"

#include "base/text.h"

static void release_keys(void *keys) {
    map_clear(keys, NULL);
}

static const AttachmentType DAMAGED_KEYS = {sizeof(Map), release_keys};

void damage_put_name(Buffer *out, Slice key) {
    text_escape(out, slice_is(key, STRUCTURE_KEY) ? slice_of("the database's structure") : key);
}

static void log_about(const Engine *engine, LogLevel level, Slice key, const char *what) {
    Buffer name = {0};
    damage_put_name(&name, key);
    engine_log(engine, level, "%s %s", buffer_text(&name), what);
    buffer_free(&name);
}

bool damage_is_known(const Engine *engine, Slice key) {
    const Map *keys = attachment_find(&engine->attachments, &DAMAGED_KEYS);
    return keys && map_get(keys, key);
}

size_t damage_count(const Engine *engine) {
    const Map *keys = attachment_find(&engine->attachments, &DAMAGED_KEYS);
    return keys ? map_count(keys) : 0;
}

void damage_note(Engine *engine, Slice key) {
    if (damage_is_known(engine, key)) {
        return;
    }
    map_put(attachment_get(&engine->attachments, &DAMAGED_KEYS), key, engine);
    engine->settings.stats->damage_found++;
    log_about(engine, LOG_ERROR, key, "is damaged; stop the server and run `cofferd repair`");
}

void damage_note_mended(Engine *engine, Slice key) {
    engine->settings.stats->damage_found++;
    log_about(engine, LOG_WARNING, key,
              "was damaged on disk, and is saved again from memory; check the disk");
}

void damage_forget(Engine *engine, Slice key) {
    Map *keys = attachment_find(&engine->attachments, &DAMAGED_KEYS);
    if (keys) {
        map_remove(keys, key);
    }
}
