// Invents an edition's loot tables, and writes them for the server.
#include "editions.h"

#include <inttypes.h>

// They give little, so that the model can try every way in which a roll could have gone.
static const TableRule USUAL_TABLES[LOOT_TABLES] = {
    [WOLF] = {4,
              {{ORE, .count = {1, 1}},
               {ARROW, .weight = 3, .count = {1, 2}},
               {.table = RARE, .weight = 2, .count = {1, 1}},
               {.weight = 2}},
              {1, 2}},
    [CRATE] = {4,
               {{POTION, .weight = 2, .count = {0, 3}, CHARGE, {0, 2}},
                {BLOCK, .weight = 1, .count = {1, 2}},
                {.table = RARE, .count = {0, 1}},
                {SACK, .weight = 1, .count = {1, 1}}},
               {0, 1}},
    [RARE] = {3,
              {{SWORD, .weight = 2, .count = {1, 1}, WEAR, {2, 3}},
               {RING, .weight = 1, .count = {1, 1}},
               {.weight = 2}},
              {1, 1}},
};

// A tag's range must stay within the item's cap, and away from a 0 at which it breaks.
static void fit_tag(EntryRule *entry, const ItemRule *item) {
    Span *values = &entry->tag_values;
    int64_t cap = item->max_tags.of[entry->tag];
    values->most = cap ? MIN_OF(values->most, cap) : values->most;
    values->least = MIN_OF(values->least, values->most);
    if (item->breaks & 1 << entry->tag) {
        values->least = MAX_OF(values->least, 1);
    }
}

static void invent_table(Edition *edition, int index, Random *random, int64_t odds) {
    const TableRule *usual = &USUAL_TABLES[index];
    TableRule *table = &edition->tables[index];
    bool has_choice = false;
    for (int i = 0; i < usual->entry_count; i++) {
        EntryRule entry = usual->entries[i];
        if (entry.item && one_in(random, 2 * odds)) {
            entry.item = 1 + random_below(random, ITEMS - 1);
        }
        if (entry.tag) {
            fit_tag(&entry, &edition->items[entry.item]);
        }
        bool is_missing = (entry.item && !edition->items[entry.item].exists) ||
                          (entry.table && !edition->tables[entry.table].entry_count);
        if (!is_missing) {
            table->entries[table->entry_count++] = entry;
            has_choice |= entry.weight > 0;
        }
    }
    table->rolls = usual->rolls;
    if (!has_choice || one_in(random, 3 * odds)) {
        *table = (TableRule){0};
    }
}

// NO_TABLE if the edition lacks the one that it draws.
static int choose_table(const Edition *edition, Random *random) {
    int table = 1 + random_below(random, LOOT_TABLES - 1);
    return edition->tables[table].entry_count ? table : NO_TABLE;
}

void loot_tables_invent(Edition *edition, Random *random, int64_t odds) {
    for (int table = LOOT_TABLES - 1; table > NO_TABLE; table--) {
        invent_table(edition, table, random, odds);
    }
    for (ItemRule *item = edition->items; item < edition->items + ITEMS; item++) {
        if (item->exists && !item->is_kept_on_use && one_in(random, 4)) {
            item->loot = choose_table(edition, random);
        }
    }
    for (RecipeRule *recipe = edition->recipes; recipe < edition->recipes + edition->recipe_count;
         recipe++) {
        recipe->loot = one_in(random, 4) ? choose_table(edition, random) : NO_TABLE;
        if (recipe->loot && one_in(random, 3)) {
            recipe->outputs[0] = recipe->outputs[1] = (Dose){0};
        }
    }
}

static void write_span(Buffer *json, const char *name, Span span) {
    if (span.least == span.most) {
        buffer_printf(json, "\"%s\":%" PRId64 ",", name, span.least);
    } else {
        buffer_printf(json, "\"%s\":[%" PRId64 ",%" PRId64 "],", name, span.least, span.most);
    }
}

static void write_entry(Buffer *json, const Edition *edition, const EntryRule *entry) {
    buffer_printf(json, "{");
    if (entry->item) {
        buffer_printf(json, "\"item\":\"%s\",", item_key_in(edition, entry->item));
    }
    if (entry->table) {
        buffer_printf(json, "\"table\":\"%s\",", LOOT_TABLE_KEYS[entry->table]);
    }
    if (entry->item || entry->table) {
        write_span(json, "count", entry->count);
    }
    if (entry->tag) {
        buffer_printf(json, "\"tags\":{");
        write_span(json, TAG_KEYS[entry->tag], entry->tag_values);
        end_list(json, "},");
    }
    if (entry->weight) {
        buffer_printf(json, "\"weight\":%d},", entry->weight);
    } else {
        buffer_printf(json, "\"always\":true},");
    }
}

void loot_tables_write(Buffer *json, const Edition *edition) {
    buffer_printf(json, "\"loot_tables\":[");
    for (int i = 1; i < LOOT_TABLES; i++) {
        const TableRule *table = &edition->tables[i];
        if (table->entry_count == 0) {
            continue;
        }
        buffer_printf(json, "{\"key\":\"%s\",", LOOT_TABLE_KEYS[i]);
        write_span(json, "rolls", table->rolls);
        buffer_printf(json, "\"entries\":[");
        for (int e = 0; e < table->entry_count; e++) {
            write_entry(json, edition, &table->entries[e]);
        }
        end_list(json, "]},");
    }
    end_list(json, "],");
}

void loot_write_name(Buffer *json, int table) {
    if (table) {
        buffer_printf(json, "\"loot\":\"%s\",", LOOT_TABLE_KEYS[table]);
    }
}
