// The document "key/NAME" has two cells, all little-endian:
//   expires       see cells.h
//   answer        a hash of the operations u64, then the answer's sections
#include "keys.h"

#include "state.h"
#include "text.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#define ANSWER_CELL "answer"

enum { DAY_MS = 24 * 3600 * 1000, KEPT_MIDNIGHTS = 15 };

typedef struct {
    Cached cached;
    int64_t expires_at_ms;
    Buffer answer;
} Key;

static bool read_key(Core *core, Cached *cached, Slice cells) {
    (void)core;
    Key *key = (Key *)cached;
    key->expires_at_ms = cells_expiry(cells);
    buffer_append(&key->answer, cells_find(cells, ANSWER_CELL));
    return cells.size == 0 || key->expires_at_ms != 0;
}

static void release_key(Cached *cached) {
    buffer_free(&((Key *)cached)->answer);
}

static const CachedType TYPE = {"key/", sizeof(Key), read_key, release_key};

// Ids may be renumbered between two tries, so each gives way to the key that it stands for.
static void put_lasting_form(Buffer *out, const Catalog *catalog, Section operation) {
    bool empties_slot = operation.type == SECTION_SET_SLOT && operation.set_slot.count == 0;
    for (const Field *field = section_fields(operation.type); field && field->name; field++) {
        if (field->kind != FIELD_U32) {
            continue;
        }
        int64_t *id = (int64_t *)((char *)&operation.challenge + field->offset);
        const Item *item = empties_slot || strcmp(field->name, "item") != 0
                               ? NULL
                               : catalog_item_by_id(catalog, *id);
        const Recipe *recipe =
            strcmp(field->name, "recipe") ? NULL : catalog_recipe_at(catalog, *id);
        if (item || recipe) {
            buffer_put_sized(out, slice_of(item ? item->key : recipe->key), 1);
            *id = 0;
        }
    }
    if (section_fields(operation.type)) {
        wire_put(out, &operation);
    }
}

static uint64_t hash_operations(const Request *request) {
    Buffer text = {0};
    Section section;
    int64_t left = 1;
    for (Reader reader = reader_of(request->body); left && !wire_get(&reader, &section);) {
        if (!is_option(section.type)) {
            put_lasting_form(&text, request->core->catalog, section);
            left += (section.type == SECTION_BATCH ? section.batch.steps : 0) - 1;
        }
    }
    uint64_t hash = XXH3_64bits(text.data, text.size);
    buffer_free(&text);
    return hash;
}

Reason key_recall(Request *request) {
    Cached *cached = NULL;
    Reason reason = cache_get(request->core, request->connection, &TYPE, request->key, &cached);
    const Key *key = (const Key *)cached;
    if (reason || key->expires_at_ms <= request->core->now.unix_ms) {
        return reason;
    }
    Reader saved = reader_of(buffer_slice(&key->answer));
    bool is_same = reader_int(&saved, 8) == hash_operations(request);
    Section first;
    if (wire_get(&saved, &first) || first.type != SECTION_ANSWER || !is_same) {
        return is_same ? REASON_LOAD_FAILED : REASON_KEY_REUSED;
    }
    request->answer = first.answer;
    buffer_append(&request->attached, saved.rest);
    wire_put(&request->attached, &(Section){.type = SECTION_REPEATED});
    request->is_repeated = true;
    return REASON_OK;
}

bool keys_have_room(Core *core) {
    int64_t kept = 0;
    MAP_EACH (entry, core->world.lists[WORLD_KEY_DAYS]) {
        int64_t day = 0;
        if (text_to_int(map_key(entry), &day) && day > core->now.unix_ms / DAY_MS) {
            kept += *(const int64_t *)map_value(entry);
        } else {
            world_set(core, WORLD_KEY_DAYS, map_key(entry), -1);
        }
    }
    return kept < core->settings.max_keys;
}

void key_keep(const Request *request) {
    Core *core = request->core;
    Key *key = (Key *)cache_find(core, &TYPE, request->key);
    int64_t day = core->now.unix_ms / DAY_MS + KEPT_MIDNIGHTS;
    key->expires_at_ms = day * DAY_MS;
    key->answer.size = 0;
    buffer_put(&key->answer, hash_operations(request), 8);
    wire_put(&key->answer, &(Section){.type = SECTION_ANSWER, .answer = request->answer});
    buffer_append(&key->answer, buffer_slice(&request->attached));

    buffer_put(&core->cell, (uint64_t)key->expires_at_ms, 8);
    group_save_cell(core, cached_key(&key->cached), slice_of(EXPIRY_CELL));
    buffer_append(&core->cell, buffer_slice(&key->answer));
    group_save_cell(core, cached_key(&key->cached), slice_of(ANSWER_CELL));

    char name[24];
    snprintf(name, sizeof name, "%" PRId64, day);
    int64_t before = world_get(core, WORLD_KEY_DAYS, slice_of(name));
    world_set(core, WORLD_KEY_DAYS, slice_of(name), MAX_OF(before, 0) + 1);
}
