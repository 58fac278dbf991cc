// The one document that is always in memory: the counters, and the short lists that modules keep in
// it. An engine that cannot read it does not start.
#ifndef COFFER_WORLD_H
#define COFFER_WORLD_H

#include "common/context.h"

#define WORLD_KEY "world"

// Each counts for the life of the store.
typedef struct {
    int64_t transactions; // handles come from it, so they never repeat
    int64_t serials;
    int64_t events;
    int64_t deleted_events;
    int64_t numbered_chests; // that the server has named itself
    int64_t records;
    int64_t record_bytes; // of those that are kept
    int64_t clock_ms;     // the world clock, when it was last saved
    int64_t catalog;      // the hash of the last that was in use
} Counters;

enum { WORLD_LISTS_MAX = 'z' - 'a' + 1 };

typedef struct World {
    Counters counters;
    Map lists[WORLD_LISTS_MAX];
} World;

// Returns false for cells that make no sense. The second also asks each list about its names.
bool world_read(World *world, Slice cells);
bool world_is_sound(const World *world, Features features);
// Without the counters, which differ among formats.
bool world_read_lists(World *world, Slice cells);
void world_free(World *world);
// Each world counts in a range of its own, so that handles, serials and records differ among all.
void world_start_counters(Counters *counters, int64_t world_number);

// A scan for the counters of every world.
StoreJob *world_scan_counters(void);
bool world_counters_are_sound(const StoreJob *scan);
// Takes the next world off that scan's cells. False at the end, and at damage.
bool world_next_counters(Reader *cells, int64_t *world, Counters *counters);

// Makes a scan give one of the lists of every world.
void world_choose_list(KeyRange *range, const WorldList *list);
// A visitor that gathers the cells of all worlds in the scan, one world after the other.
void world_keep_cells(StoreJob *scan, Slice key, Slice cells);

// Goes into every commit. Saving them also makes sure that there is one.
void world_save_counters(Engine *engine);
// Replaces the saved document with what is in memory.
void world_save_whole(Engine *engine);

// From names to int64_t. Only maintenance changes it directly.
Map *world_list(const World *world, const WorldList *list);
// -1 if the list has no such name.
int64_t world_get(const Engine *engine, const WorldList *list, Slice name);
int64_t world_count(const Engine *engine, const WorldList *list);
// In memory and in the store. A negative number removes the name.
void world_set(Engine *engine, const WorldList *list, Slice name, int64_t number);
// Takes that list's next entry off the world's saved cells.
bool world_next_saved(Reader *cells, const WorldList *list, Slice *name, int64_t *number);

// For maintenance, which has no engine. The first changes a list in memory, as world_set would.
void world_remember(World *world, const WorldList *list, Slice name, int64_t number);
void world_put_whole(Patches *patches, const World *world);
// Adds the patch that gives the cells of format 1 their clock.
void world_put_first_clock(Patches *patches, Slice cells, int64_t clock_ms);

#endif
