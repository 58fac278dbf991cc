// What exists in a game: items, recipes, combines, layouts and shops. Saves name these by key; only
// the wire uses ids, which hold for one catalog hash.
#ifndef COFFER_CATALOG_H
#define COFFER_CATALOG_H

#include "base/alloc.h"
#include "base/map.h"
#include "catalog/tags.h"

enum {
    CONTAINERS_MAX = 32,
    EQUIPMENT_SLOTS_MAX = WATCHED_SLOTS_MAX, // in a layout
    OPEN_BAGS_MAX = 16,
    WORDS_MAX = 16,          // in a list of kinds, caps or tiers
    SPOILING_STEPS_MAX = 16, // from an item to the last thing that it turns into
    WEIGHT_UNITS = 1000,     // weights are kept in thousandths, so that sums are exact
};

typedef LIST(char *) Names;

typedef struct {
    char *key;
    int64_t from;
} Tier;

typedef LIST(Tier) Tiers;

typedef struct {
    char *name; // an item's key, or a kind
    bool is_kind;
    int64_t most;
} Cap;

typedef enum { SHAPE_NUMBERED, SHAPE_NAMED, SHAPE_LIST, SHAPE_GRID } ContainerShape;

typedef struct {
    char *key; // NULL for a bag's
    ContainerShape shape;
    uint32_t slots;
    Names slot_names;
    uint32_t grid[2];
    Names accepts; // kinds; none for all
    LIST(Cap) caps;
    int64_t max_weight; // 0 for none
    Tiers tiers;
    Names categories;
    bool is_sorted;
    bool is_in_reach;
    bool holds_bags;
    bool is_bank;
    bool is_take_only;
    uint32_t hotbar; // how many of its first slots
    int64_t slowing; // of spoiling: up to SLOWING_MAX, or SLOWING_STOPPED; 0 for none
} ContainerPlan;

typedef enum { BINDS_NEVER, BINDS_ON_PICKUP, BINDS_ON_EQUIP } Binds;

// The struct's tag is that of the public header's opaque type. Absent texts are NULL.
typedef struct CofferItem {
    uint32_t id;
    char *key;
    Names former_keys; // that stand for it in saves and records
    char *name;
    char *description;
    char *icon;
    char *type;
    Names slot_tags;
    char *equip; // the named slot that takes it
    char *use_text;
    char *loot; // the key of the table that using it rolls
    char *data; // JSON
    uint32_t max_stack;
    int64_t weight;
    uint32_t size[2];
    Tags tags; // that it starts with
    Tags max_tags;
    Names breaks_at_zero;
    ContainerPlan *opens; // NULL unless it is a bag
    int64_t pile_seconds;
    int64_t spoils_after_ms;              // 0 for never
    const struct CofferItem *spoils_into; // NULL for nothing, and in a client
    // The items that spoil into this one are a list, which runs through their `next_source`.
    const struct CofferItem *first_source;
    const struct CofferItem *next_source;
    Binds binds;
    bool can_use;
    bool is_kept_on_use;
    bool can_discard;
    bool is_bound;
    bool merges_tags;
    bool is_placeholder;
} Item;

typedef struct {
    const Item *item;
    int64_t count;
} Amount;

typedef LIST(Amount) Amounts;

typedef struct {
    const char *kind; // as in the catalog's `kinds`
    int64_t count;
} KindAmount;

typedef LIST(KindAmount) KindAmounts;

typedef struct {
    char *key;
    uint32_t index;
    char *name; // may be NULL, as `data` may
    char *data; // JSON
    Amounts inputs;
    KindAmounts any;
    Amounts outputs;
    Amounts tools;
    KindAmounts any_tools;
    Names flags;
    char *loot;          // the key of the table that each craft rolls
    int64_t duration_ms; // of one craft; 0 if it is done at once
    bool is_opaque; // a newer server's, whose inputs or outputs are in fields that are unknown here
} Recipe;

typedef struct {
    Amounts makes;
    bool keeps_applied;
    bool is_fresh; // what it makes takes over no tags or data
    char *raises;  // a tag; NULL if it makes something
    int64_t up_to;
} Combine;

typedef struct {
    const Item *item;
    Amounts price; // of one unit
    int64_t stock; // at first; -1 for no end
    bool ignores_wear;
    int64_t restock_seconds; // its own or its shop's; 0 for never
} Offer;

typedef struct {
    LIST(Offer *) listed;
    Map by_item;
    int64_t restock_seconds; // the shop's
} Offers;

typedef struct {
    char *key;
    Offers sells;
    Offers buys;
} Shop;

typedef struct {
    LIST(Names) slots; // the kinds that each accepts
    Names refills;
    bool fills_itself;
} Belt;

typedef struct {
    char *key;
    LIST(ContainerPlan) containers;
    Names fill_order; // none for all carried storage
    Tiers tiers;
    Belt belt;
    Amounts starting_items;
    LIST(const Recipe *) auto_craft; // a furnace's; only the server reads it
} Layout;

typedef struct {
    LIST(Item *) items;
    LIST(Recipe *) recipes;
    Map items_by_key;
    Map items_by_id;
    Map items_by_former_key;
    Map recipes_by_key;
    Map combines; // by the two items' addresses
    Map layouts;
    Map chest_layouts;
    Map kinds; // that some item is of
    Map shops;
    Map loot_tables;               // see loot_table.h
    int64_t player_letter_seconds; // after which a letter expires; 0 for never
    int64_t game_letter_seconds;
    Map placeholders;
    bool has_spoiling; // some item spoils
    Buffer published;  // all of the above as one JSON text, which clients fetch
    int64_t hash;      // of `published`
    size_t sharers;    // besides its first owner
} Catalog;

enum { USUAL_PILE_SECONDS = 300, DISMANTLED_AT_ONCE = 2000 };

enum { CRAFT_SECONDS_MAX = 365 * 24 * 3600 };

#define DEFAULT_LAYOUT "default"
#define MAIN_CONTAINER "main"
#define CURSOR_CONTAINER "cursor"
#define HAND_CONTAINER "hand"

// It then lasts until the caller has destroyed it too.
Catalog *catalog_share(Catalog *catalog);
void catalog_destroy(Catalog *catalog);
// For one that is no longer used: frees a slice of it, and returns true if so little is left that
// catalog_destroy is quick. Freeing 20,000 items at once would take a game's whole frame.
bool catalog_dismantle(Catalog *catalog);
void item_destroy(void *item);
void recipe_destroy(void *recipe);
void combine_destroy(void *combine);
void layout_destroy(void *layout);
void shop_destroy(void *shop);
void loot_table_destroy(void *table);

// These return NULL for what the catalog lacks, and never a placeholder.
const Item *catalog_item(const Catalog *catalog, Slice key);
const Item *catalog_item_by_id(const Catalog *catalog, int64_t id);
const Recipe *catalog_recipe(const Catalog *catalog, Slice key);
const Recipe *catalog_recipe_at(const Catalog *catalog, int64_t index);
const Combine *catalog_combine(const Catalog *catalog, const Item *applied, const Item *to);
const Layout *catalog_layout(const Catalog *catalog, Slice key);
const Layout *catalog_chest_layout(const Catalog *catalog, Slice key);
const Offers *catalog_offers(const Catalog *catalog, Slice shop, bool buys);
// What an owner with that layout has under this catalog. Without it, a player has the default one.
const Layout *catalog_layout_in_force(const Catalog *catalog, OwnerKind kind, Slice key);

// The item that has that key or once had it. If there is none, a placeholder that keeps the key.
const Item *catalog_item_or_placeholder(Catalog *catalog, Slice key);
// The same without making one: NULL if there is none yet.
const Item *catalog_item_by_any_key(const Catalog *catalog, Slice key);
// The key that the item with that key has now.
Slice catalog_present_key(const Catalog *catalog, Slice key);
// Appends that key and all former ones, rising, each behind a byte for its length. It is for a
// thread that may not touch the catalog, which then asks the second.
void catalog_put_all_keys(Buffer *out, const Catalog *catalog, Slice key);
bool all_keys_have(Slice keys, Slice key);
// For what the world remembers and the catalog does not say. The first does nothing if an item has
// the former key, or lists it. The second does nothing unless the key is a placeholder's.
void catalog_add_former_key(Catalog *catalog, Slice former, Slice key);
void catalog_bind_placeholder(Catalog *catalog, Slice key, bool is_bound);

// COUNT_MAX for a tag that the item does not cap.
int64_t item_max_tag(const Item *item, Slice tag);
// The first of those tags that is above its cap, or NULL.
const Tag *item_find_excess_tag(const Item *item, Tags tags);

bool names_have(const Names *names, const char *name);
// An item's kinds are its type and its slot tags.
bool item_is_of(const Item *item, const char *kind);
// The first of the kinds that the item is of; their count if there is none.
size_t item_rank_in(const Item *item, const Names *kinds);
// No kinds at all accept everything.
bool kinds_accept(const Names *kinds, const Item *item);
// NULL below the first.
const char *tier_at(const Tiers *tiers, int64_t weight);

#endif
