// The document "erasure/WORLD.NUMBER" has one cell, `note`, little-endian: the name's size u8, its
// XXH3 u64 and its SHA-256, `keeps_bindings` u8, and then a u64 for each Measure.
#include "erasure/erasures.h"

#include "base/text.h"

#include <inttypes.h>
#include <xxhash.h>

#define NOTE_CELL "note"

enum { WORLD_DIGITS = 4 };

uint64_t erasure_hash_of(Slice name) {
    return XXH3_64bits(name.data, name.size);
}

void erasure_set_name(Erasure *erasure, Slice name) {
    erasure->name_size = name.size;
    erasure->name_hash = erasure_hash_of(name);
    erasure->name_digest = digest_sha256(name);
}

void erasure_set_counters(Erasure *erasure, const Counters *counters) {
    erasure->last[BY_RECORD] = counters->records;
    erasure->last[BY_EVENT] = counters->events;
    erasure->last[BY_TRANSACTION] = counters->transactions;
    erasure->last[BY_RECORD_HEARD] = counters->records;
}

OwnerName erasure_party(const Erasure *erasure) {
    return (OwnerName){OWNER_ERASED, slice_of(erasure->number)};
}

void erasure_world_prefix(Buffer *out, int64_t world) {
    buffer_printf(out, ERASURE_PREFIX "%0*" PRId64 ".", WORLD_DIGITS, world);
}

void erasure_key(Buffer *out, const Erasure *erasure) {
    erasure_world_prefix(out, erasure->world);
    buffer_append(out, slice_of(erasure->number));
}

void erasure_put(Patches *patches, const Erasure *erasure) {
    Buffer key = {0};
    Buffer note = {0};
    erasure_key(&key, erasure);
    buffer_put(&note, erasure->name_size, 1);
    buffer_put(&note, erasure->name_hash, 8);
    buffer_append(&note, SLICE_OF_ARRAY(erasure->name_digest.bytes));
    buffer_put(&note, erasure->keeps_bindings, 1);
    for (Measure measure = 0; measure < MEASURES; measure++) {
        buffer_put(&note, (uint64_t)erasure->last[measure], 8);
    }
    patches_set(patches, buffer_slice(&key), (Cell){slice_of(NOTE_CELL), buffer_slice(&note)});
    buffer_free(&note);
    buffer_free(&key);
}

static bool read_key(Slice key, Erasure *erasure) {
    if (!slice_strip(&key, ERASURE_PREFIX)) {
        return false;
    }
    Reader reader = reader_of(key);
    int64_t number = 0;
    if (!text_to_int(reader_bytes(&reader, WORLD_DIGITS), &erasure->world) ||
        reader_int(&reader, 1) != '.' || !text_to_int(reader.rest, &number)) {
        return false;
    }
    snprintf(erasure->number, sizeof erasure->number, "%" PRId64, number);
    return erasure->world > 0 && slice_is(reader.rest, erasure->number);
}

bool erasure_read(Slice key, Slice cells, Erasure *erasure) {
    *erasure = (Erasure){0};
    Reader note = reader_of(cells_find(cells, NOTE_CELL));
    erasure->name_size = reader_int(&note, 1);
    erasure->name_hash = reader_int(&note, 8);
    for (size_t i = 0; i < sizeof erasure->name_digest.bytes; i++) {
        erasure->name_digest.bytes[i] = (uint8_t)reader_int(&note, 1);
    }
    erasure->keeps_bindings = reader_int(&note, 1);
    for (Measure measure = 0; measure < MEASURES; measure++) {
        erasure->last[measure] = cell_number(reader_bytes(&note, 8));
    }
    return !note.failed && erasure->name_size >= 1 && erasure->name_size <= NAME_BYTES_MAX &&
           read_key(key, erasure);
}

static uint64_t bit_of_size(size_t name_size) {
    _Static_assert(NAME_BYTES_MAX <= 64, "each size has a bit");
    return name_size >= 1 && name_size <= NAME_BYTES_MAX ? UINT64_C(1) << (name_size - 1) : 0;
}

void erasures_add(Erasures *erasures, const Erasure *erasure) {
    Buffer key = {0};
    erasure_key(&key, erasure);
    if (!map_get(&erasures->by_key, buffer_slice(&key))) {
        Erasure *copy = NEW(Erasure);
        *copy = *erasure;
        copy->next_with_hash = map_remove(&erasures->by_hash, MAP_KEY(copy->name_hash));
        map_put(&erasures->by_hash, MAP_KEY(copy->name_hash), copy);
        map_put(&erasures->by_key, buffer_slice(&key), copy);
        erasures->name_sizes |= bit_of_size(copy->name_size);
    }
    buffer_free(&key);
}

void erasures_remove(Erasures *erasures, Slice key) {
    Erasure *erasure = map_remove(&erasures->by_key, key);
    REQUIRE(erasure != NULL);
    Erasure *first = map_remove(&erasures->by_hash, MAP_KEY(erasure->name_hash));
    Erasure **link = &first;
    while (*link != erasure) {
        link = &(*link)->next_with_hash;
    }
    *link = erasure->next_with_hash;
    if (first) {
        map_put(&erasures->by_hash, MAP_KEY(erasure->name_hash), first);
    }
    free(erasure);
}

void erasures_free(Erasures *erasures) {
    map_clear(&erasures->by_hash, NULL);
    map_clear(&erasures->by_key, free);
    erasures->name_sizes = 0;
}

void erasures_destroy(void *erasures) {
    erasures_free(erasures);
    free(erasures);
}

static bool has_name(const Erasure *erasure, Slice name) {
    Digest digest = digest_sha256(name);
    return memcmp(digest.bytes, erasure->name_digest.bytes, sizeof digest.bytes) == 0;
}

// Of several erasures of one name, what was written belongs to the first that came after it.
const Erasure *erasures_find(const Erasures *erasures, Slice name, Written written) {
    if (!(erasures->name_sizes & bit_of_size(name.size))) {
        return NULL;
    }
    uint64_t hash = erasure_hash_of(name);
    const Erasure *first = NULL;
    for (const Erasure *each = map_get(&erasures->by_hash, MAP_KEY(hash)); each;
         each = each->next_with_hash) {
        bool is_earlier = first == NULL || each->last[BY_GENERATION] < first->last[BY_GENERATION];
        bool applies = written.value <= each->last[written.measure] &&
                       !(written.is_binding && each->keeps_bindings);
        if (is_earlier && applies && has_name(each, name)) {
            first = each;
        }
    }
    return first;
}

OwnerName erasures_rename_party(const Erasures *erasures, OwnerName party, Written written) {
    const Erasure *erasure =
        is_a_players(party) ? erasures_find(erasures, party.name, written) : NULL;
    return erasure ? erasure_party(erasure) : party;
}
