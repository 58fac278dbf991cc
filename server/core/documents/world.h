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
    int64_t clock_ms;     // the world clock, when it was last saved
    int64_t catalog;      // the hash of the last that was in use
} Counters;

// Each maps a name to an int64_t. Times are on the world clock.
typedef enum {
    WORLD_CONSUMERS,     // to the last event confirmed
    WORLD_PILES,         // to when it expires, in ms
    WORLD_KEY_DAYS,      // a day's number, in decimal, to how many keys lapse as it begins
    WORLD_GAME_SESSIONS, // an id and then the game's name, to when it expires, in ms
    WORLD_STOCKS, // "sells" or "buys", a shop and an item, with line breaks between, to the stock
    WORLD_MADE,   // "CAUSE/ITEM", to the units in all, modulo 2^63
    WORLD_DESTROYED,  // likewise
    WORLD_EVENT_GAPS, // the last event before a restore, in decimal, to the last number skipped
    WORLD_LISTS
} WorldList;

typedef struct {
    Counters counters;
    Map lists[WORLD_LISTS];
} World;

bool world_read(World *world, Slice cells);
void world_free(World *world);
// Each world counts in a range of its own, so that handles, serials and records differ among all.
void world_start_counters(Counters *counters, int64_t world_number);
// Goes into every commit. Saving them also makes sure that there is one.
void world_save_counters(Core *core);
// Replaces the saved document with what is in memory.
void world_save_whole(Core *core);

// -1 if the list has no such name.
int64_t world_get(const Core *core, WorldList list, Slice name);
int64_t world_count(const Core *core, WorldList list);
// In memory and in the store. A negative number removes the name.
void world_set(Core *core, WorldList list, Slice name, int64_t number);
// Takes that list's next entry off the world's saved cells.
bool world_next_saved(Reader *cells, WorldList list, Slice *name, int64_t *number);
// For maintenance, which has no core. The first changes a list in memory alone, as world_set would.
void world_remember(World *world, WorldList list, Slice name, int64_t number);
void world_put_whole(Patches *patches, const World *world);
// Adds the patch that gives the cells of format 1 their clock.
void world_put_first_clock(Patches *patches, Slice cells, int64_t clock_ms);

#endif
