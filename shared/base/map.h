// A hash map from bytes to pointers. It copies its keys, and iterates in order of insertion.
#ifndef COFFER_MAP_H
#define COFFER_MAP_H

#include "base/bytes.h"

typedef struct MapEntry MapEntry;

// All zeros is the empty map.
typedef struct {
    MapEntry *entries;
} Map;

// The bytes of a variable, as a key.
#define MAP_KEY(variable) ((Slice){(const uint8_t *)&(variable), sizeof(variable)})

void *map_get(const Map *map, Slice key);
// The key must be absent, and the value not NULL.
void map_put(Map *map, Slice key, void *value);
// Returns the value that was removed, or NULL.
void *map_remove(Map *map, Slice key);
size_t map_count(const Map *map);
// For a map of counters, which the caller frees. One that is absent starts at 0.
uint64_t *map_counter(Map *map, Slice key);
// Empties the map, passing each value to `release` unless that is NULL.
void map_clear(Map *map, void (*release)(void *));
// The same for up to `most` entries, the oldest first. Returns whether the map is then empty.
bool map_clear_some(Map *map, void (*release)(void *), size_t most);

// Both accept NULL.
MapEntry *map_next(const MapEntry *entry);
void *map_value(const MapEntry *entry);
Slice map_key(const MapEntry *entry);

// The body may remove the entry that it is visiting, and no other.
#define MAP_EACH(entry, map)                                                                       \
    for (MapEntry *entry = (map).entries, *entry##_next = map_next(entry); (entry) != NULL;        \
         (entry) = entry##_next, entry##_next = map_next(entry))

#endif
