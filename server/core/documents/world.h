// The one document that is always in memory: the counters, and short lists that all requests need.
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
    int64_t records;
    int64_t record_bytes; // of those that are kept
} Counters;

// Each maps a name to an int64_t.
typedef enum {
    WORLD_CONSUMERS,     // to the last event confirmed
    WORLD_PILES,         // to when it expires, in ms
    WORLD_KEY_DAYS,      // a day's number, in decimal, to how many keys lapse as it begins
    WORLD_GAME_SESSIONS, // an id and then the game's name, to when it expires, in ms
    WORLD_STOCKS, // "sells" or "buys", a shop and an item, with line breaks between, to the stock
    WORLD_MADE,   // "CAUSE/ITEM", to the units in all, modulo 2^63
    WORLD_DESTROYED, // likewise
    WORLD_LISTS
} WorldList;

typedef struct {
    Counters counters;
    Map lists[WORLD_LISTS];
} World;

bool world_read(World *world, Slice cells);
void world_free(World *world);
// Each world counts in a range of its own, so that handles, serials and records differ among all.
void world_start_counters(Core *core);
// Goes into every commit. Saving them also makes sure that there is one.
void world_save_counters(Core *core);

// -1 if the list has no such name.
int64_t world_get(const Core *core, WorldList list, Slice name);
int64_t world_count(const Core *core, WorldList list);
// In memory and in the store. A negative number removes the name.
void world_set(Core *core, WorldList list, Slice name, int64_t number);
// Takes that list's next entry off the world's saved cells.
bool world_next_saved(Reader *cells, WorldList list, Slice *name, int64_t *number);
// Adds the patches that empty that list, if the document is the world's.
void world_forget_list(Patches *patches, WorldList list, Slice key, Slice cells);

#endif
