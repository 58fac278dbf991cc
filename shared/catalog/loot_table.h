// A catalog's loot tables. Only a server reads them, so a client's catalog has none.
#ifndef COFFER_LOOT_TABLE_H
#define COFFER_LOOT_TABLE_H

#include "catalog/catalog.h"

enum {
    LOOT_TABLES_MAX = 65536,
    LOOT_ENTRIES_MAX = 4096,
    LOOT_WEIGHT_MAX = 1000000, // so that a table's weights add up to less than 2^32
    LOOT_DEPTH_MAX = 8,
    LOOT_ROLL_STEPS_MAX = 10000,
    LOOT_ROLL_STACKS_MAX = 2048, // so that one roll fits any chest that is half empty
};

// Both ends count.
typedef struct {
    int64_t least;
    int64_t most;
} Range;

typedef struct {
    char name[TAG_NAME_BYTES_MAX + 1];
    Range value;
} TagRange;

typedef struct LootTable LootTable;

// It has an item, a table, or neither.
typedef struct {
    const Item *item;
    LootTable *table;
    Range count;
    LIST(TagRange) tags;
    int64_t weight;
    int64_t weight_up_to; // its own, and those of the entries before it
} LootEntry;

typedef LIST(LootEntry) LootEntries;

// Upper bounds on what rolling can come to. They are doubles, so no product overflows.
typedef struct {
    double steps;
    double units;
    double drops;
    double whole_stacks;  // if no two drops share a stack
    double merged_stacks; // if they do, and each may be a part of one
} LootAmounts;

struct LootTable {
    char *key;
    char *place; // in the catalog's files, for faults that show only once all are read
    Range rolls;
    LootEntries always;
    LootEntries weighted;

    // These take in the tables within it.
    LootAmounts worst;   // of one roll
    double item_entries; // at least the number of different items
    int64_t tag_bytes;   // the most that a stack's tags count as data
    int depth;           // from 1
    bool has_bound_item;
};

// NULL if the catalog lacks it, or the key is empty.
static inline const LootTable *catalog_loot_table(const Catalog *catalog, Slice key) {
    return key.size ? map_get(&catalog->loot_tables, key) : NULL;
}

// Fills in what a table knows of its worst case. Those within it must have had theirs.
void loot_table_measure(LootTable *table);
// The most different items, and the most stacks, that so many rolls can give.
double loot_table_most_items(const LootTable *table, int64_t times);
double loot_table_most_stacks(const LootTable *table, int64_t times);

#endif
