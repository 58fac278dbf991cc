// An edition's loot tables, and what they can give: see docs/loot.md.
#ifndef COFFER_SIM_LOOT_H
#define COFFER_SIM_LOOT_H

#include "lot.h"

// A table names only later ones, so there is no cycle.
enum { NO_TABLE, WOLF, CRATE, RARE, LOOT_TABLES };
enum { LOOT_ENTRIES = 4 };

extern const char *const LOOT_TABLE_KEYS[LOOT_TABLES];

typedef struct {
    int64_t least;
    int64_t most;
} Span;

// It gives an item, a table, or nothing.
typedef struct {
    int item;
    int table;
    int weight; // 0 if it always drops
    Span count;
    int tag; // that it sets, or 0
    Span tag_values;
} EntryRule;

typedef struct {
    int entry_count; // 0 if the edition lacks the table
    EntryRule entries[LOOT_ENTRIES];
    Span rolls;
} TableRule;

// More than the simulator's tables can give.
enum { DROPPED_LOTS_MAX = 32 };

// All that one request has rolled. Each lot has only its item, count and tags.
typedef struct {
    int count;
    Lot lots[DROPPED_LOTS_MAX]; // in the order of first dropping
} Haul;

// What the server has drawn for a request that it has committed.
typedef struct {
    int table;
    int64_t times;
    Haul haul;
    int64_t catalog; // its hash
    int player;      // NOBODY for the game
    int64_t key;     // these two are digests, or 0
    int64_t session;
    int64_t sequence;
} DrawnRoll;

// A list of the model's totals.
typedef struct {
    size_t first;
    size_t end;
} Totals;

// The roll that ends a request.
typedef struct {
    int table; // NO_TABLE if there is none
    int64_t times;
    int party; // that gets it
    bool gives_value;
    bool is_crafted;
    // For a new pile, or a letter.
    bool is_for_new_pile;
    bool is_public;
    int64_t seconds;
    int64_t text; // its digest
    // For a player's own request.
    int item; // that was used
    const char *recipe;
    size_t event; // its number
} RollOrder;

#endif
