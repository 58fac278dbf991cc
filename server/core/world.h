// The one document that is always in memory: the counters, the consumers of events, and the piles.
#ifndef COFFER_WORLD_H
#define COFFER_WORLD_H

#include "core.h"

#define WORLD_KEY "world"

// Each counts for the life of the store.
typedef struct {
    int64_t transactions; // handles come from it, so they never repeat
    int64_t serials;
    int64_t events;
    int64_t deleted_events;
    int64_t piles;
} Counters;

typedef struct {
    Counters counters;
    Map consumers; // a name to the int64_t number of the last event confirmed
    Map piles;     // a name to the int64_t time, in ms, when it expires
} World;

bool world_read(World *world, Slice cells);
void world_free(World *world);
// Goes into every commit. Saving them also makes sure that there is one.
void world_save_counters(Core *core);
// Sets an entry of one of its maps, in memory and in the store. A negative number removes it.
void world_set(Core *core, Map *map, Slice name, int64_t number);

#endif
