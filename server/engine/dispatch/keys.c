// The document "key/NAME", where the name of one of support's starts with the byte 1, has these
// cells, all little-endian:
//   expires       see cells.h
//   answer        a hash of the operations u64, then the answer's sections
//   given         if sections follow the answer: its world u16 and transaction u64
#include "dispatch/keys.h"

#include "base/text.h"
#include "dispatch/decoding.h"
#include "dispatch/translation.h"
#include "documents/commits.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#define ANSWER_CELL "answer"
#define GIVEN_CELL "given"

// Keys are counted by the day of the world clock on which they lapse.
enum { DAY_MS = 24 * 3600 * 1000, KEPT_MIDNIGHTS = 15 };

const WorldList KEY_DAYS_LIST = {'k', is_name};

typedef struct {
    Cached cached;
    int64_t expires_at_ms;
    Buffer answer;
    Buffer given;
} Key;

bool key_is_sound(Slice key, Slice cells) {
    (void)key;
    Reader saved = reader_of(cells_find(cells, ANSWER_CELL));
    reader_int(&saved, 8);
    Section first;
    return cells_expiry(cells) != 0 && !wire_get(&saved, &first) && first.type == SECTION_ANSWER;
}

static bool read_key(Engine *engine, Cached *cached, Slice cells) {
    (void)engine;
    Key *key = (Key *)cached;
    key->expires_at_ms = cells_expiry(cells);
    buffer_append(&key->answer, cells_find(cells, ANSWER_CELL));
    buffer_append(&key->given, cells_find(cells, GIVEN_CELL));
    return cells.size == 0 || key_is_sound(cached_key(cached), cells);
}

static void release_key(Cached *cached) {
    buffer_free(&((Key *)cached)->answer);
    buffer_free(&((Key *)cached)->given);
}

static const CachedType TYPE = {KEY_PREFIX, sizeof(Key), read_key, release_key};

// Ids may be renumbered between two tries, so each gives way to the key that it stands for.
static void put_lasting_id(Buffer *out, Slice key, int64_t *id) {
    if (key.size) {
        buffer_put_sized(out, key, 1);
        *id = 0;
    }
}

// `written` is the key of its item or recipe, or else empty to have that looked up.
static void put_lasting_form(Buffer *out, const Outline *outline, Section operation,
                             Slice written) {
    const Field *fields = section_fields(operation.type);
    if (fields == NULL) {
        return;
    }
    for (const Field *field = fields; field->name; field++) {
        int64_t *item = operation_item(&operation, field);
        int64_t *recipe = operation_recipe(&operation, field);
        if (item) {
            put_lasting_id(out, written.size ? written : outline_item(outline, *item), item);
        } else if (recipe) {
            put_lasting_id(out, written.size ? written : outline_recipe(outline, *recipe), recipe);
        }
    }
    wire_put(out, &operation);
}

// `catalog_keys` is a call's, or empty.
static uint64_t hash_operations(const Request *request, Slice catalog_keys) {
    const Outline *outline =
        request->old_outline ? request->old_outline : outline_current(request->engine);
    Buffer text = {0};
    Section section;
    int64_t left = 1;
    Reader written = reader_of(catalog_keys);
    for (Reader reader = reader_of(request->body); left && !wire_get(&reader, &section);) {
        if (!is_request_option(section.type)) {
            put_lasting_form(&text, outline, section, reader_sized(&written, 1));
            left += (section.type == SECTION_BATCH ? section.batch.steps : 0) - 1;
        }
    }
    uint64_t hash = XXH3_64bits(text.data, text.size);
    buffer_free(&text);
    return hash;
}

typedef struct {
    char text[1 + NAME_BYTES_MAX + 1];
} KeyName;

// A key cannot have control characters, so none of the game's looks like one of support's.
static Slice saved_name(KeyName *room, const Request *request) {
    snprintf(room->text, sizeof room->text, "%s%.*s",
             request->actor->role == ACTOR_SUPPORT ? "\1" : "", SLICE_ARGS(request->key));
    return slice_of(room->text);
}

Reason key_recall(Request *request) {
    Cached *cached = NULL;
    Reason reason = cache_get(request->engine, request_waiter(request), &TYPE,
                              saved_name(&(KeyName){0}, request), &cached);
    const Key *key = (const Key *)cached;
    if (reason || key->expires_at_ms <= request->engine->clock.now_ms) {
        return reason;
    }
    Reader saved = reader_of(buffer_slice(&key->answer));
    // A call may have written an item's former key, where the first try had its present one.
    uint64_t hash = reader_int(&saved, 8);
    bool is_same = hash == hash_operations(request, request->catalog_keys) ||
                   hash == hash_operations(request, (Slice){0});
    if (!is_same) {
        return REASON_KEY_REUSED;
    }
    Section first;
    wire_get(&saved, &first);
    request->answer = first.answer;
    buffer_append(&request->attached, saved.rest);
    wire_put(&request->attached, &(Section){.type = SECTION_REPEATED});
    request->is_repeated = true;
    return REASON_OK;
}

static int64_t count_keys(Engine *engine) {
    int64_t kept = 0;
    MAP_EACH (entry, *world_list(engine->world, &KEY_DAYS_LIST)) {
        int64_t day = 0;
        if (text_to_int(map_key(entry), &day) && day > engine->clock.now_ms / DAY_MS) {
            kept += *(const int64_t *)map_value(entry);
        } else {
            world_set(engine, &KEY_DAYS_LIST, map_key(entry), -1);
        }
    }
    return kept;
}

Reason key_check_room(Request *request) {
    int64_t most = request->engine->settings.max_keys;
    int64_t kept = count_keys(request->engine);
    if (kept >= most) {
        return request_limit(request, "keys kept (--max-keys)", most);
    }
    if (request->actor->role == ACTOR_SUPPORT && kept >= share_of_all(most)) {
        return request_limit(request, "keys kept (--max-keys), since the rest is kept for the game",
                             share_of_all(most));
    }
    return REASON_OK;
}

static int64_t last_day_of_key(int64_t clock_ms) {
    return clock_ms / DAY_MS + KEPT_MIDNIGHTS;
}

int64_t key_earliest_use_ms(Slice cells) {
    return cells_expiry(cells) - (int64_t)KEPT_MIDNIGHTS * DAY_MS;
}

void key_put_spent(Patches *patches, Slice key, int64_t clock_ms) {
    Buffer answer = {0};
    buffer_put(&answer, 0, 8); // the hash of no request
    WIRE_PUT(&answer, ANSWER, answer, .sequence = 1);
    patches_set_number(patches, key, slice_of(EXPIRY_CELL), last_day_of_key(clock_ms) * DAY_MS);
    patches_set(patches, key, (Cell){slice_of(ANSWER_CELL), buffer_slice(&answer)});
    buffer_free(&answer);
}

static KeyAnswer read_answer(Reader answer, Reader given) {
    reader_bytes(&answer, 8);
    wire_skip(&answer);
    int64_t world = (int64_t)reader_int(&given, 2);
    return (KeyAnswer){answer.rest, world, cell_number(given.rest)};
}

KeyAnswer key_saved_answer(Slice cells) {
    return read_answer(reader_of(cells_find(cells, ANSWER_CELL)),
                       reader_of(cells_find(cells, GIVEN_CELL)));
}

static KeyAnswer answer_of(const Key *key) {
    return read_answer(reader_of(buffer_slice(&key->answer)), reader_of(buffer_slice(&key->given)));
}

Reason key_get_answer(Engine *engine, Waiter *waiter, Slice name, KeyAnswer *answer) {
    Cached *cached = NULL;
    Reason reason = cache_get(engine, waiter, &TYPE, name, &cached);
    *answer = reason ? (KeyAnswer){0} : answer_of((const Key *)cached);
    return reason;
}

// Whole, since the store may have dropped it.
static void save_key(Engine *engine, const Key *key) {
    Patches *patches = commits_patches(engine);
    Slice name = cached_key(&key->cached);
    patches_set_number(patches, name, slice_of(EXPIRY_CELL), key->expires_at_ms);
    patches_set(patches, name, (Cell){slice_of(ANSWER_CELL), buffer_slice(&key->answer)});
    if (key->given.size) {
        patches_set(patches, name, (Cell){slice_of(GIVEN_CELL), buffer_slice(&key->given)});
    }
}

void key_replace_attached(Engine *engine, Slice name, Slice attached) {
    Key *key = (Key *)cache_find(engine, &TYPE, name);
    key->answer.size -= answer_of(key).attached.size;
    buffer_append(&key->answer, attached);
    save_key(engine, key);
}

void key_keep(const Request *request) {
    Engine *engine = request->engine;
    Key *key = (Key *)cache_find(engine, &TYPE, saved_name(&(KeyName){0}, request));
    int64_t day = last_day_of_key(engine->clock.now_ms);
    key->expires_at_ms = day * DAY_MS;
    key->answer.size = 0;
    buffer_put(&key->answer, hash_operations(request, request->catalog_keys), 8);
    WireAnswer answer = request->answer;
    answer.sequence = 1; // any will do, since each repeat is answered under its own
    wire_put(&key->answer, &(Section){.type = SECTION_ANSWER, .answer = answer});
    buffer_append(&key->answer, buffer_slice(&request->attached));
    key->given.size = 0;
    if (request->attached.size) {
        buffer_put(&key->given, (uint64_t)engine->settings.world_number, 2);
        buffer_put(&key->given, (uint64_t)engine->world->counters.transactions, 8);
    }
    save_key(engine, key);

    char name[24];
    snprintf(name, sizeof name, "%" PRId64, day);
    int64_t before = world_get(engine, &KEY_DAYS_LIST, slice_of(name));
    world_set(engine, &KEY_DAYS_LIST, slice_of(name), MAX_OF(before, 0) + 1);
}
