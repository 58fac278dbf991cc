// The simulated game's vocabulary, and one edition of its catalog. Players, chests, items and
// racks are indexes into tables. Those of items and racks are sorted by key.
#ifndef COFFER_SIM_EDITION_H
#define COFFER_SIM_EDITION_H

#include "loot.h"
#include "traits.h"

// Holders are the players, then the chests, then each pile that a run makes.
enum { PLAYERS = 8, CHESTS = 10, FIRST_PILE = PLAYERS + CHESTS, HOLDERS = 2048, NOBODY = -1 };

// The last players never log in, so only the game makes them. Their names are all similar.
enum { FIRST_STRANGER = 5, STRANGERS = PLAYERS - FIRST_STRANGER };

enum {
    NO_ITEM,
    ARROW,
    BLOCK,
    CASE,
    COIN,
    HELM,
    INGOT,
    ORE,
    POTION,
    RELIC,
    RING,
    SACK,
    SWORD,
    ITEMS
};

// What a stack can be bound to, a chest marked with, and an account called. The players' names
// come in the players' order.
enum {
    NO_NAME,
    FIRST_PLAYERS_NAME,
    FIRST_ACCOUNT = FIRST_PLAYERS_NAME + PLAYERS,
    NAME_OF_THE_ERASED = FIRST_ACCOUNT + 2,
    OWN_NAMES
};

typedef enum { NEVER_BINDS, ON_PICKUP, ON_EQUIP } Binding;

// Bits. The last is a slot's name too, so it is never an item's type.
enum { CONSUMABLE = 1, GEAR = 2, MATERIAL = 4, FITS_FINGER = 8, KINDS = 4 };

// The keys of containers. BAGS always holds bags, and EQUIPMENT alone has named slots.
enum { BAGS, EQUIPMENT, KEYS, MAIN, POUCH, STASH, CURSOR, RACKS };

// What an item's `equip` can be. The first WORN_PLACES are the names of slots.
enum { FINGER, HEAD, WEAPON, WORN_PLACES, HAND = WORN_PLACES, NOT_WORN };

// Layouts are the players', then the chests'.
enum { LAYOUTS = 3, FURNACE = LAYOUTS, LOCKER, ALL_LAYOUTS };
enum { RECIPES = 5, COMBINES = 6, DOSES = 2, CONSUMERS = 3, SHOPS = 2 };
// Recipes require only the stations. Each shop has a flag, from AT_SHOP on.
enum { STATIONS = 2, AT_POST_BOX = STATIONS, NO_TRADE, AT_SHOP, FLAGS = AT_SHOP + SHOPS };
enum { SELLS, BUYS, SHOP_SIDES };
enum { BAG_PLACES = 2, BELT_PLACES = 3, HOTBAR_PLACES = 3 };

extern const char *const HOLDER_NAMES[FIRST_PILE];
extern const char *const FOLDED_NAMES[PLAYERS]; // equal for similar names
extern const char *const ITEM_KEYS[ITEMS];
extern const char *const RENAMED_KEYS[ITEMS]; // they sort as the others do
extern const char *const KIND_KEYS[KINDS];
extern const char *const RACK_KEYS[RACKS];
extern const char *const OPEN_BAG_KEYS[BAG_PLACES];
extern const char *const WORN_KEYS[NOT_WORN];
extern const char *const LAYOUT_KEYS[ALL_LAYOUTS]; // the first is the default
extern const char *const CONSUMER_NAMES[CONSUMERS];
extern const char *const FLAG_NAMES[FLAGS];
extern const char *const SHOP_KEYS[SHOPS];

typedef struct {
    int item;
    int64_t count;
} Dose;

typedef struct {
    int kind; // one bit
    int64_t count;
} KindDose;

// Weights are in thousandths. A limit of 0 is none.
typedef struct {
    int rack;
    int slots;
    int width; // of a grid
    int names[WORN_PLACES];
    int accepts;
    Dose item_cap;
    int capped_kind;
    int64_t kind_cap;
    int64_t max_weight;
    int categories[2];
    bool is_sorted;
    bool is_out_of_reach;
    bool is_bank;
    bool is_take_only;
    int slowing; // of spoiling: 0 for none, or SLOWING_STOPPED
} BoxRule;

typedef struct {
    int64_t max_stack;
    int64_t weight;
    int kinds;
    int worn_on;
    int width;
    int height;
    bool exists;
    bool is_kept; // it cannot be discarded
    bool can_use;
    bool is_kept_on_use;
    bool is_bound;
    bool merges_tags;
    bool is_renamed;
    bool lists_other_key; // under `was`
    Binding binds;
    int breaks; // a bit for each tag at whose 0 it does
    TagValues tags;
    TagValues max_tags;
    BoxRule opens; // without slots, unless it is a bag
    int64_t pile_seconds;
    int64_t spoils_after; // in seconds; 0 for never
    int spoils_into;
    int loot; // a table
    int64_t id;
} ItemRule;

typedef struct {
    const char *key;
    Dose inputs[DOSES];
    Dose outputs[DOSES];
    int flags; // a bit for each that it requires
    int loot;  // a table
    Dose tool;
    KindDose any[DOSES];
    KindDose any_tool;
    int64_t seconds;
} RecipeRule;

typedef struct {
    int applied;
    int to;
    Dose makes[DOSES];
    bool keeps;
    bool is_fresh;
    int32_t up_to; // if it raises CHARGE
} CombineRule;

typedef struct {
    BoxRule boxes[CURSOR];
    int box_count;
    int fill_order[CURSOR]; // racks
    int fill_count;         // 0 for the default order
    int belt_slots;
    int belt_accepts[BELT_PLACES];
    int refills;
    bool auto_fills;
    bool exists;
    int hotbar_rack;
    int hotbar_slots;
    Dose starting_items[DOSES];
    int auto_crafts[RECIPES]; // indexes of recipes
    int auto_craft_count;
} LayoutRule;

typedef struct {
    Dose price[DOSES]; // none if there is no such offer
    bool ignores_wear;
    bool has_stock;
    int64_t stock;
    bool has_own_period;
    int64_t restock_seconds; // its own, or its shop's
} OfferRule;

typedef struct {
    bool exists;
    int64_t restock_seconds;
    OfferRule offers[SHOP_SIDES][ITEMS];
} ShopRule;

typedef struct {
    ItemRule items[ITEMS]; // one that does not exist has a placeholder's rules
    RecipeRule recipes[RECIPES];
    int recipe_count;
    CombineRule combines[COMBINES];
    int combine_count;
    LayoutRule layouts[ALL_LAYOUTS];
    ShopRule shops[SHOPS];
    TableRule tables[LOOT_TABLES];
    int64_t players_letter_seconds; // these two are 0 for never
    int64_t games_letter_seconds;
    bool has_spoiling; // or else the model need not look for any
    int padding;       // bytes of data for each item, to make the catalog come in parts
    int64_t hash;
} Edition;

typedef struct {
    char text[16];
} HolderName;

HolderName holder_name(int holder);
// The name must be in the vocabulary.
int holder_named(int64_t kind, Slice name);
int key_index(const char *const *keys, int count, Slice key);
const char *own_name_text(int name);
int own_name_of(Slice text);
const char *item_key_in(const Edition *edition, int item);
// These give NO_ITEM if there is none. The first knows an item by both of its keys.
int item_keyed(Slice key);
int item_keyed_in(const Edition *edition, Slice key);
int item_numbered(const Edition *edition, int64_t id);
// A bit for each kind that some item is of.
int kinds_in(const Edition *edition);
// NULL if the layout lacks it.
const BoxRule *box_rule_in(const LayoutRule *layout, int rack);
// It accepts NULL.
bool rule_has_name(const BoxRule *equipment, int name);

#endif
