// The simulated game's vocabulary, and one edition of its catalog. Players, chests, items and
// racks are indexes into tables that are sorted by key.
#ifndef COFFER_SIM_EDITION_H
#define COFFER_SIM_EDITION_H

#include "sections.h"

enum { PLAYERS = 5, CHESTS = 10, HOLDERS = PLAYERS + CHESTS, NOBODY = -1 };

enum { NO_ITEM, ARROW, BLOCK, COIN, HELM, INGOT, ORE, RELIC, RING, SWORD, ITEMS };

// Whatever a save can name: a numbered container, a named slot, or the cursor.
enum { BAG, FINGER, HAND, HEAD, MAIN, POUCH, CURSOR, RACKS, EQUIPMENT = RACKS, NO_RACK };

enum { RACK_SLOTS = 8, WORN_RACKS = 3, LAYOUT_PARTS = 4, RECIPES = 4, AMOUNTS = 2 };

extern const char *const HOLDER_NAMES[HOLDERS]; // the players, then the chests
extern const char *const ITEM_KEYS[ITEMS];
extern const char *const RACK_KEYS[RACKS + 1]; // the last is EQUIPMENT's

// The empty pile is all zeros.
typedef struct {
    int64_t item;
    int64_t count;
} Pile;

typedef struct {
    bool exists;
    bool can_discard;
    int worn_on; // a rack, or NO_RACK
    int64_t max_stack;
    int64_t id;
} ItemRule;

typedef struct {
    const char *key;
    Pile inputs[AMOUNTS];
    Pile outputs[AMOUNTS];
} RecipeRule;

typedef struct {
    int rack; // a numbered one, or EQUIPMENT
    int slots;
} LayoutPart;

typedef struct {
    ItemRule items[ITEMS];
    RecipeRule recipes[RECIPES];
    int recipe_count;
    LayoutPart parts[LAYOUT_PARTS];
    int part_count;
    int worn[WORN_RACKS]; // the racks that EQUIPMENT's slots stand for
    Pile starting_items[AMOUNTS];
    int padding; // bytes of data for each item, to make the catalog come in parts
    int64_t hash;
} Edition;

// The name must be in the vocabulary.
int holder_named(int64_t kind, Slice name);
// Both give NO_ITEM if there is none.
int64_t item_keyed(Slice key);
int64_t item_numbered(const Edition *edition, int64_t id);

#endif
