// The document "name/HASH" is named by a hash of the folded name, which may be far longer than the
// name. Its cells:
//   p/NAME        a player who exists: their birth's world u16 and transaction u64
//   g/HASH        a name's generation, u64, unless that is 0. The hash is of the exact name, which
//                 is not kept once its player is erased.
//   first         after a repair: the generation of a name that has no player and no cell, u64
#include "documents/names.h"

#include "base/text.h"
#include "documents/commits.h"
#include "documents/directory.h"
#include "documents/world.h"
#include "proto/digest.h"

#define PLAYER_CELL "p/"
#define GENERATION_CELL "g/"
#define FIRST_GENERATION_CELL "first"

enum { HASH_BYTES = NAME_HASH_DIGITS / 2, BIRTH_BYTES = 2 + 8 };

struct NameRecord {
    Cached cached;
    Map players;
    Map generations; // by the hash of a name
    int64_t first_generation;
};

Slice names_hash_of(NameHash *room, Slice name) {
    static const char DIGITS[] = "0123456789abcdef";
    Digest digest = digest_sha256(name);
    for (size_t i = 0; i < HASH_BYTES; i++) {
        room->digits[2 * i] = DIGITS[digest.bytes[i] >> 4];
        room->digits[2 * i + 1] = DIGITS[digest.bytes[i] & 15];
    }
    return slice_of(room->digits);
}

static Slice folded_hash_of(NameHash *room, Slice name) {
    Buffer folded = {0};
    text_fold(&folded, name);
    Slice hash = names_hash_of(room, buffer_slice(&folded));
    buffer_free(&folded);
    return hash;
}

void names_key(Buffer *out, Slice name) {
    buffer_append(out, slice_of(NAMES_PREFIX));
    buffer_append(out, folded_hash_of(&(NameHash){0}, name));
}

bool names_next_saved(Reader *cells, Slice *name) {
    for (Cell cell; cell_next(cells, &cell);) {
        if (slice_strip(&cell.name, PLAYER_CELL)) {
            *name = cell.name;
            cells->failed = !is_name(cell.name);
            return !cells->failed;
        }
    }
    return false;
}

static void list_player(NameRecord *record, Slice name, Birth birth) {
    Birth *kept = NEW(Birth);
    *kept = birth;
    map_put(&record->players, name, kept);
}

static bool read_player(NameRecord *record, Slice name, Reader value) {
    if (!is_name(name) || names_has_player(record, name)) {
        return false;
    }
    Birth birth = {0};
    if (value.rest.size == BIRTH_BYTES) {
        birth.world = (int64_t)reader_int(&value, 2);
        birth.transaction = (int64_t)reader_int(&value, 8);
    }
    list_player(record, name, birth);
    return true;
}

static bool read_record(Engine *engine, Cached *cached, Slice cells) {
    (void)engine;
    NameRecord *record = (NameRecord *)cached;
    Reader reader = reader_of(cells);
    for (Cell cell; cell_next(&reader, &cell);) {
        if (slice_strip(&cell.name, GENERATION_CELL)) {
            *map_counter(&record->generations, cell.name) = (uint64_t)cell_number(cell.value);
        } else if (slice_is(cell.name, FIRST_GENERATION_CELL)) {
            record->first_generation = cell_number(cell.value);
        } else if (!slice_strip(&cell.name, PLAYER_CELL) ||
                   !read_player(record, cell.name, reader_of(cell.value))) {
            return false;
        }
    }
    return !reader.failed;
}

static void release_record(Cached *cached) {
    map_clear(&((NameRecord *)cached)->players, free);
    map_clear(&((NameRecord *)cached)->generations, free);
}

bool names_are_sound(Slice cells) {
    NameRecord record = {0};
    bool is_sound = read_record(NULL, &record.cached, cells);
    release_record(&record.cached);
    return is_sound;
}

void names_put_first_generation(Patches *patches, Slice key, int64_t generation) {
    patches_set_number(patches, key, slice_of(FIRST_GENERATION_CELL), generation);
}

int64_t names_saved_generation(Slice cells, Slice name) {
    NameRecord record = {0};
    read_record(NULL, &record.cached, cells);
    int64_t generation = names_generation(&record, name);
    release_record(&record.cached);
    return generation;
}

static const CachedType TYPE = {NAMES_PREFIX, sizeof(NameRecord), read_record, release_record};

Reason names_get_by_hash(Engine *engine, Waiter *waiter, Slice hash, NameRecord **record) {
    Cached *cached = NULL;
    Reason reason = cache_get(engine, waiter, &TYPE, hash, &cached);
    *record = (NameRecord *)cached;
    return reason;
}

Reason names_get(Engine *engine, Waiter *waiter, Slice name, NameRecord **record) {
    return names_get_by_hash(engine, waiter, folded_hash_of(&(NameHash){0}, name), record);
}

NameRecord *names_at_hand_by_hash(const Engine *engine, Slice hash) {
    Cached *cached = cache_find(engine, &TYPE, hash);
    REQUIRE(cached && cached->state == CACHED_READY);
    return (NameRecord *)cached;
}

NameRecord *names_at_hand(const Engine *engine, Slice name) {
    return names_at_hand_by_hash(engine, folded_hash_of(&(NameHash){0}, name));
}

const Map *names_players(const NameRecord *record) {
    return &record->players;
}

bool names_are_loading(const Engine *engine, Slice name) {
    const Cached *cached = cache_find(engine, &TYPE, folded_hash_of(&(NameHash){0}, name));
    return cached && cached->state == CACHED_LOADING;
}

bool names_has_player(const NameRecord *record, Slice name) {
    return map_get(&record->players, name) != NULL;
}

Slice names_find_similar(const NameRecord *record, Slice name) {
    Slice first = {0};
    MAP_EACH (entry, record->players) {
        Slice other = map_key(entry);
        if (!slice_equal(other, name) && (first.size == 0 || slice_compare(other, first) < 0)) {
            first = other;
        }
    }
    return first;
}

int64_t names_generation(const NameRecord *record, Slice name) {
    const uint64_t *generation = NULL;
    if (map_count(&record->generations)) { // which few have, and the hash is dear
        generation = map_get(&record->generations, names_hash_of(&(NameHash){0}, name));
    }
    if (generation) {
        return (int64_t)*generation;
    }
    return names_has_player(record, name) ? 0 : record->first_generation;
}

// Without a birth, there is no such player.
static void put_entry(Patches *patches, Slice name, const Birth *birth, int64_t generation) {
    uint8_t value[BIRTH_BYTES] = {0};
    if (birth) {
        bytes_set(value, (uint64_t)birth->world, 2);
        bytes_set(value + 2, (uint64_t)birth->transaction, 8);
    }
    Buffer key = {0};
    Buffer cell = {0};
    names_key(&key, name);
    buffer_printf(&cell, PLAYER_CELL "%.*s", SLICE_ARGS(name));
    patches_set(patches, buffer_slice(&key),
                (Cell){buffer_slice(&cell), {value, birth ? sizeof value : 0}});
    if (generation) {
        cell.size = 0;
        buffer_append(&cell, slice_of(GENERATION_CELL));
        buffer_append(&cell, names_hash_of(&(NameHash){0}, name));
        patches_set_number(patches, buffer_slice(&key), buffer_slice(&cell), generation);
    }
    buffer_free(&cell);
    buffer_free(&key);
}

void names_put_player(Patches *patches, Slice name, int64_t generation) {
    put_entry(patches, name, &(Birth){0}, generation);
}

static void save_entry(Engine *engine, NameRecord *record, Slice name, int64_t generation) {
    if (generation) {
        *map_counter(&record->generations, names_hash_of(&(NameHash){0}, name)) =
            (uint64_t)generation;
    }
    put_entry(commits_patches(engine), name, map_get(&record->players, name), generation);
    work_count_cell(&engine->work, name.size);
    directory_save(engine, name, names_has_player(record, name));
}

void names_add_player(Engine *engine, Slice name) {
    NameRecord *record = names_at_hand(engine, name);
    int64_t generation = names_generation(record, name);
    list_player(record, name,
                (Birth){engine->settings.world_number, engine->world->counters.transactions});
    save_entry(engine, record, name, generation);
}

void names_remove_player(Engine *engine, Slice name) {
    NameRecord *record = names_at_hand(engine, name);
    int64_t generation = names_generation(record, name);
    free(map_remove(&record->players, name));
    save_entry(engine, record, name, generation + 1);
}
