#include "base/map.h"

#include "base/alloc.h"
#include "base/hash.h"

#include <string.h>

#define uthash_fatal(message) require_failed(message, __FILE__, __LINE__)
#define HASH_FUNCTION(key, size, hash)                                                             \
    ((hash) = slice_hash((Slice){(const uint8_t *)(key), (size)}))
#include <uthash.h>

struct MapEntry {
    UT_hash_handle hh;
    void *value;
    uint8_t key[];
};

static MapEntry *find(const Map *map, Slice key) {
    const uint8_t *bytes = key.size ? key.data : (const uint8_t *)"";
    MapEntry *entry = NULL;
    HASH_FIND(hh, map->entries, bytes, (unsigned)key.size, entry);
    return entry;
}

void *map_get(const Map *map, Slice key) {
    return map_value(find(map, key));
}

void map_put(Map *map, Slice key, void *value) {
    REQUIRE(value != NULL && find(map, key) == NULL);
    MapEntry *entry = alloc_zeroed(1, sizeof *entry + key.size + 1);
    slice_copy_text(key, (char *)entry->key, key.size + 1);
    entry->value = value;
    HASH_ADD_KEYPTR(hh, map->entries, entry->key, (unsigned)key.size, entry);
}

void *map_remove(Map *map, Slice key) {
    MapEntry *entry = find(map, key);
    void *value = map_value(entry);
    if (entry) {
        HASH_DEL(map->entries, entry);
        free(entry);
    }
    return value;
}

size_t map_count(const Map *map) {
    return HASH_COUNT(map->entries);
}

uint64_t *map_counter(Map *map, Slice key) {
    uint64_t *counter = map_get(map, key);
    if (counter == NULL) {
        map_put(map, key, counter = NEW(uint64_t));
    }
    return counter;
}

void map_clear(Map *map, void (*release)(void *)) {
    Map cleared = *map;
    HASH_CLEAR(hh, map->entries);
    MAP_EACH (entry, cleared) {
        if (release) {
            release(entry->value);
        }
        free(entry);
    }
}

bool map_clear_some(Map *map, void (*release)(void *), size_t most) {
    for (size_t cleared = 0; cleared < most && map->entries; cleared++) {
        void *value = map_remove(map, map_key(map->entries));
        if (release) {
            release(value);
        }
    }
    return map->entries == NULL;
}

MapEntry *map_next(const MapEntry *entry) {
    return entry ? entry->hh.next : NULL;
}

void *map_value(const MapEntry *entry) {
    return entry ? entry->value : NULL;
}

Slice map_key(const MapEntry *entry) {
    return (Slice){entry->key, entry->hh.keylen};
}
