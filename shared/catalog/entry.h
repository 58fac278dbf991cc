// Reads the fields of one JSON object of a catalog. A getter reports a wrong value and gives the
// default; closing reports every member that no getter asked for.
#ifndef COFFER_ENTRY_H
#define COFFER_ENTRY_H

#include "catalog_parse.h"
#include "json.h"

typedef struct {
    Catalog *catalog;
    Faults *faults;
    bool is_published;
    Map first_places; // "kind key" to the place that defined it
    Map worn_slots;   // the names of all named slots
} Parse;

typedef struct {
    Parse *parse;
    cJSON *json;
    const char *path;
    char place[256]; // such as: items[3] "wood"
    const char *asked[24];
    size_t asked_count;
} Entry;

// Returns false, with a fault, unless `json` is an object.
PRINTF_LIKE(5)
bool entry_open(Entry *entry, Parse *parse, const char *path, cJSON *json, const char *place, ...);
void entry_close(Entry *entry);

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

const Item *entry_item(const Entry *entry, const char *field, const char *key);
// Reads {"item": count, ...}, in the order written.
void entry_amounts(Entry *entry, const char *field, bool required, Amounts *amounts);

// Each reads one kind of entry into the catalog. Items come first, since the others name them.
void read_item(Entry *entry);
void number_items(Parse *parse);
void read_recipe(Entry *entry);
void read_layout(Entry *entry);
void read_shop(Entry *entry);

#endif
