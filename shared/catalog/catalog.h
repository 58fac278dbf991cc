// What exists in a game: items, recipes, layouts and shops. Saves name these by key; only the wire
// uses ids, which hold for one catalog hash.
#ifndef COFFER_CATALOG_H
#define COFFER_CATALOG_H

#include "alloc.h"
#include "map.h"

enum {
    // So that "container:slot" is still a name.
    SLOT_KEY_BYTES_MAX = 31,
    CONTAINERS_MAX = 32,
    NAMED_SLOTS_MAX = 64,
    AMOUNTS_MAX = 64,
    WEIGHT_UNITS = 1000, // weights are kept in thousandths, so that sums are exact
};

// The tags are those of the public header's opaque types. Absent texts are NULL.
typedef struct CofferItem {
    uint32_t id;
    char *key;
    char *name;
    char *description;
    char *icon;
    char *type;
    char *equip; // the named slot that takes it
    char *use_text;
    char *data; // JSON
    uint32_t max_stack;
    int64_t weight;
    uint32_t size[2];
    bool can_use;
    bool can_discard;
    bool is_placeholder;
} Item;

// The empty stack is all zeros.
typedef struct {
    const Item *item;
    uint32_t count;
} Stack;

typedef LIST(Stack) Amounts;

typedef struct {
    char *key;
    uint32_t index;
    Amounts inputs;
    Amounts outputs;
} Recipe;

typedef enum { SHAPE_NUMBERED, SHAPE_NAMED, SHAPE_LIST, SHAPE_GRID } ContainerShape;

typedef struct {
    char *key;
    ContainerShape shape;
    uint32_t slots;
    LIST(char *) slot_names;
    uint32_t grid[2];
    int64_t max_weight; // 0 for none
} ContainerPlan;

typedef struct {
    char *key;
    LIST(ContainerPlan) containers;
    Amounts starting_items;
} Layout;

typedef struct {
    LIST(Item *) items;
    LIST(Recipe *) recipes;
    Map items_by_key;
    Map items_by_id;
    Map recipes_by_key;
    Map layouts;
    Map shops; // only their keys so far
    Map placeholders;
    Buffer published; // all of the above as one JSON text, which clients fetch
    int64_t hash;     // of `published`
} Catalog;

#define DEFAULT_LAYOUT "default"
#define MAIN_CONTAINER "main"
#define CURSOR_CONTAINER "cursor"

void catalog_destroy(Catalog *catalog);
void item_destroy(void *item);
void recipe_destroy(void *recipe);
void layout_destroy(void *layout);

// These return NULL for what the catalog lacks, and never a placeholder.
const Item *catalog_item(const Catalog *catalog, Slice key);
const Item *catalog_item_by_id(const Catalog *catalog, int64_t id);
const Recipe *catalog_recipe(const Catalog *catalog, Slice key);
const Layout *catalog_layout(const Catalog *catalog, Slice key);

// The item with that key or, if the catalog lacks it, a placeholder that keeps the key.
const Item *catalog_item_or_placeholder(Catalog *catalog, Slice key);

#endif
