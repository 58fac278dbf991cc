// What a world remembers of earlier catalogs: which keys were renamed, and which items were bound.
//
// A renaming rewrites nothing. Saved stacks, records and totals keep the old key, and whoever reads
// them follows it to the new one. So it has to be known for good, also to the audit, which has no
// catalog, and an old key can never be another item's.
#ifndef COFFER_FORMER_ITEMS_H
#define COFFER_FORMER_ITEMS_H

#include "documents/world.h"

extern const WorldList RENAMINGS_LIST;
extern const WorldList BOUND_ITEMS_LIST;

// Keys that renamings have joined, in groups. All zeros is none.
typedef struct {
    Map next_keys; // from a key to a newer one of its group
} KeyGroups;

void key_groups_add_world(KeyGroups *groups, const World *world);
// The one key that stands for the whole group, which is the key itself if it is in none.
Slice key_groups_find(const KeyGroups *groups, Slice key);
void key_groups_free(KeyGroups *groups);

// Adds what the world remembers to the catalog. Returns false, with an error for each, if the
// catalog has two items whose keys a renaming has joined.
bool former_items_recall(const World *world, Catalog *catalog, Faults *faults);
// Players carry old keys from world to world, so a world must also know the renamings that it never
// saw. The first makes a scan for those of all worlds. The second takes them in, in memory alone.
StoreJob *former_items_scan_worlds(void);
void former_items_learn(World *world, const StoreJob *scan);
// Remembers the engine's catalog, and saves that. Call at the start, and after each change of it.
void former_items_remember(Engine *engine);
// For a repair: remembers the renamings in memory alone.
void former_items_remember_renamings(World *world, const Catalog *catalog);

#endif
