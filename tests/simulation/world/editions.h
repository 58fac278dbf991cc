// Invents editions of the catalog, and gives them to the server.
#ifndef COFFER_SIM_EDITIONS_H
#define COFFER_SIM_EDITIONS_H

#include "catalog/catalog_parse.h"
#include "edition.h"
#include "world.h"

extern const RecipeRule ALL_RECIPES[RECIPES];

// What holds of an item in all editions of a run. A crash may lose any edition before a client has
// seen it, so what a placeholder remembers of its item must not depend on which came last.
typedef struct {
    bool is_lasting;  // it never leaves the catalog, so it may change its key and its `bound`
    bool is_bound;    // unless it is lasting
    bool was_renamed; // as the server is sure to remember
} Lineage;

void lineages_invent(Random *random, Lineage lineages[ITEMS]);
// Each part differs from the usual catalog by a chance of one in `odds`.
Edition *edition_invent(Random *random, int64_t odds, const Lineage lineages[ITEMS], Timed timed);
// timed_editions.c. The last step of that.
void edition_add_time(Edition *edition, Random *random, int64_t odds, Timed timed);
// NULL stands for a file that is cut short.
Catalog *edition_parse(const Edition *edition, Faults *faults);
// loot_tables.c. The first also gives loot to some of the edition's items and recipes.
void loot_tables_invent(Edition *edition, Random *random, int64_t odds);
void loot_tables_write(Buffer *json, const Edition *edition);
// Of an item or a recipe, if it has one.
void loot_write_name(Buffer *json, int table);

// catalog_text.c
Buffer edition_write(const Edition *edition);
// Every element of a JSON list is written with a comma after it; this takes the last one back.
void end_list(Buffer *json, const char *closing);
void write_tags(Buffer *json, const char *name, const TagValues *tags);

#endif
