// Reads the fields of one JSON object of a catalog. A getter reports a wrong value and gives the
// default; closing reports every member that no getter asked for.
#ifndef COFFER_ENTRY_H
#define COFFER_ENTRY_H

#include "base/json.h"
#include "catalog/catalog_parse.h"

enum { DISPLAY_NAME_BYTES_MAX = 256 };

typedef struct {
    Catalog *catalog;
    Faults *faults;
    bool is_published;
    Map first_places; // "kind key" to the place that defined it
    Map worn_slots;   // the names of all named slots
    LIST(struct UnfinishedItem) bags;
    LIST(struct UnfinishedItem) spoiling;
    const struct LootReader *loot; // NULL for a client
    LIST(struct LootMention) loot_mentions;
} Parse;

typedef struct {
    Parse *parse;
    cJSON *json;
    const char *path;
    char place[256];    // such as: items[3] "wood"
    char repeated[101]; // a member that it gives twice, if any
    const char *asked[48];
    size_t asked_count;
} Entry;

// One whose "opens" or "spoils_into" waits for all items, since it may name any.
typedef struct UnfinishedItem {
    Entry entry;
    Item *item;
} UnfinishedItem;

// Returns false, with a fault, unless `json` is an object. Takes out the members that are unset, so
// that neither a getter nor a client meets them.
PRINTF_LIKE(5)
bool entry_open(Entry *entry, Parse *parse, const char *path, cJSON *json, const char *place, ...);
void entry_close(Entry *entry);
// Opens the object in that field. False if it is absent, or is no object.
bool entry_open_field(Entry *parent, const char *field, Entry *entry);
// Passes each object of the list in that field to `read`. There may be `most` of them.
void entry_each(Entry *parent, const char *field, size_t most, void (*read)(Entry *, void *),
                void *context);

PRINTF_LIKE(2) void entry_fault(const Entry *entry, const char *format, ...);

cJSON *entry_get(Entry *entry, const char *field);
cJSON *entry_array(Entry *entry, const char *field);
bool entry_bool(Entry *entry, const char *field, bool absent);
int64_t entry_int(Entry *entry, const char *field, int64_t least, int64_t most, int64_t absent);
int64_t entry_weight(Entry *entry, const char *field);
// Reads [width, height]. Leaves `size` alone if the field is absent.
void entry_size(Entry *entry, const char *field, uint32_t size[2]);

// These return owned text, or NULL. A name is printable and not empty; prose may have line breaks.
char *entry_name(Entry *entry, const char *field, size_t bytes_max);
char *entry_prose(Entry *entry, const char *field);
// Reads the required "key" and adds it to the entry's place.
char *entry_key(Entry *entry, size_t bytes_max);

// Returns false, with a fault, if an earlier entry claimed the same `value` of this `kind`.
bool entry_claim(Entry *entry, const char *kind, const char *value);

// Reads a list of different names.
void entry_names(Entry *entry, const char *field, size_t most, size_t bytes_max, Names *names);

// references.c: fields that name items and kinds, which must exist.
// Reads the required field that names an item.
const Item *entry_named_item(Entry *entry, const char *field);
// Reads {"item": count, ...}, in the order written.
void entry_amounts(Entry *entry, const char *field, bool required, Amounts *amounts);
// The same for {"kind": count, ...}.
void entry_kind_amounts(Entry *entry, const char *field, KindAmounts *amounts);
void entry_kinds(Entry *entry, const char *field, Names *kinds);
void entry_caps(Entry *entry, ContainerPlan *plan);

// The lists of a catalog, in the order in which they are read and published.
typedef struct {
    const char *name;
    void (*read)(Entry *entry);
} EntryKind;

enum { ENTRY_KIND_COUNT = 7 };
extern const EntryKind ENTRY_KINDS[ENTRY_KIND_COUNT];

// Frees all but the catalog and the faults.
void parse_free(Parse *parse);

// Each reads one kind of entry into the catalog. Items come first, since the others name them.
void read_item(Entry *entry);
void finish_items(Parse *parse);
void read_recipe(Entry *entry);
void read_combine(Entry *entry);
void read_layout(Entry *entry);
void read_chest_layout(Entry *entry);
void read_shop(Entry *entry);
void read_letters(Entry *entry);

// read_spoiling.c. The first returns whether the item has a product, for the second to look up.
bool read_spoiling(Entry *entry, Item *item);
void finish_spoiling(Parse *parse);
void read_slowing(Entry *entry, ContainerPlan *plan);

// read_item.c: the JSON in an item's or a recipe's "data" as owned text, or NULL.
char *read_data(Entry *entry);

// read_furnace.c: the "auto_craft" of a chest layout whose containers have been read.
void read_auto_craft(Entry *entry, Layout *layout);

// read_container.c: parts of those.
void read_container(Entry *entry, ContainerPlan *plan);
void read_bag(Entry *entry, ContainerPlan *plan);
void read_tiers(Entry *entry, Tiers *tiers);

#endif
