#include "editions.h"

#include "report.h"

#include <string.h>

enum { PADDING_BYTES = 10000 };

// Small caps and few slots, so that stacks and inventories are often full.
static const ItemRule USUAL_ITEMS[ITEMS] = {
    [ARROW] = {true, true, NO_RACK, .max_stack = 16},
    [BLOCK] = {true, true, NO_RACK, .max_stack = 6},
    [COIN] = {true, true, NO_RACK, .max_stack = COUNT_MAX},
    [HELM] = {true, true, HEAD, .max_stack = 1},
    [INGOT] = {true, true, NO_RACK, .max_stack = 8},
    [ORE] = {true, true, NO_RACK, .max_stack = 10},
    [RELIC] = {true, false, HEAD, .max_stack = 3},
    [RING] = {true, true, FINGER, .max_stack = 4},
    [SWORD] = {true, true, HAND, .max_stack = 1},
};

const RecipeRule ALL_RECIPES[RECIPES] = {
    {"cast", {{INGOT, 3}}, {{BLOCK, 1}}},
    {"split", {{BLOCK, 1}}, {{INGOT, 5}}},
    {"forge", {{INGOT, 1}, {COIN, 2}}, {{SWORD, 1}}},
    {"smelt", {{ORE, 2}}, {{INGOT, 1}, {ARROW, 3}}},
};

static const LayoutPart USUAL_PARTS[LAYOUT_PARTS] = {
    {MAIN, 6}, {EQUIPMENT, WORN_RACKS}, {POUCH, 2}, {BAG, 0}};

static void invent_items(Edition *edition, Random *random, int64_t odds) {
    static const int PLACES[] = {NO_RACK, FINGER, HAND, HEAD};
    for (int item = 1; item < ITEMS; item++) {
        ItemRule *rule = &edition->items[item];
        *rule = USUAL_ITEMS[item];
        rule->exists = item == ORE || !one_in(random, 2 * odds);
        rule->max_stack = one_in(random, odds) ? random_between(random, 1, 7) : rule->max_stack;
        rule->worn_on = one_in(random, 2 * odds) ? RANDOM_OF(random, PLACES) : rule->worn_on;
        ItemRule *earlier = &edition->items[random_between(random, 1, item)];
        rule->id = earlier->id;
        earlier->id = item - 1;
    }
}

static bool has_all(const Edition *edition, const Pile amounts[AMOUNTS]) {
    for (int i = 0; i < AMOUNTS; i++) {
        if (amounts[i].count && !edition->items[amounts[i].item].exists) {
            return false;
        }
    }
    return true;
}

static void invent_recipes(Edition *edition, Random *random) {
    int first = random_below(random, RECIPES);
    for (int i = 0; i < RECIPES; i++) {
        const RecipeRule *recipe = &ALL_RECIPES[(first + i) % RECIPES];
        if (has_all(edition, recipe->inputs) && has_all(edition, recipe->outputs)) {
            edition->recipes[edition->recipe_count++] = *recipe;
        }
    }
}

static void invent_layout(Edition *edition, Random *random, int64_t odds) {
    int first = one_in(random, odds) ? random_below(random, LAYOUT_PARTS) : 0;
    for (int i = 0; edition->part_count == 0 || i < LAYOUT_PARTS; i++) {
        LayoutPart part = USUAL_PARTS[(first + i) % LAYOUT_PARTS];
        if (one_in(random, odds)) {
            part.slots = random_below(random, part.rack == EQUIPMENT ? WORN_RACKS : RACK_SLOTS);
        }
        if (part.slots) {
            edition->parts[edition->part_count++] = part;
        }
    }
    first = random_below(random, WORN_RACKS);
    for (int i = 0; i < WORN_RACKS; i++) {
        edition->worn[i] = FINGER + (first + i) % WORN_RACKS;
    }
    edition->starting_items[0] = (Pile){ORE, random_between(random, 1, 30)};
    edition->starting_items[1] = edition->items[SWORD].exists ? (Pile){SWORD, 2} : (Pile){0};
}

// Every element is written with a comma after it; this takes the last one back.
static void end_list(Buffer *json, const char *closing) {
    json->size -= json->data[json->size - 1] == ',';
    buffer_printf(json, "%s", closing);
}

static const char *slot_name(int rack) {
    return strchr(RACK_KEYS[rack], ':') + 1;
}

static void write_amounts(Buffer *json, const char *name, const Pile amounts[AMOUNTS]) {
    buffer_printf(json, "\"%s\":{", name);
    for (int i = 0; i < AMOUNTS && amounts[i].count; i++) {
        buffer_printf(json, "\"%s\":%" PRId64 ",", ITEM_KEYS[amounts[i].item], amounts[i].count);
    }
    end_list(json, "},");
}

static void write_items(Buffer *json, const Edition *edition) {
    buffer_printf(json, "\"items\":[");
    for (int item = 1; item < ITEMS; item++) {
        const ItemRule *rule = &edition->items[item];
        if (!rule->exists) {
            continue;
        }
        buffer_printf(json, "{\"key\":\"%s\",\"id\":%" PRId64 ",\"max_stack\":%" PRId64 ",",
                      ITEM_KEYS[item], rule->id, rule->max_stack);
        if (rule->worn_on != NO_RACK) {
            buffer_printf(json, "\"equip\":\"%s\",", slot_name(rule->worn_on));
        }
        buffer_printf(json, "\"data\":\"%*s\",", edition->padding, "");
        buffer_printf(json, "\"can_discard\":%s},", rule->can_discard ? "true" : "false");
    }
    end_list(json, "],");
}

static void write_recipes(Buffer *json, const Edition *edition) {
    buffer_printf(json, "\"recipes\":[");
    for (int i = 0; i < edition->recipe_count; i++) {
        buffer_printf(json, "{\"key\":\"%s\",", edition->recipes[i].key);
        write_amounts(json, "inputs", edition->recipes[i].inputs);
        write_amounts(json, "outputs", edition->recipes[i].outputs);
        end_list(json, "},");
    }
    end_list(json, "],");
}

static void write_layout(Buffer *json, const Edition *edition) {
    buffer_printf(json, "\"layouts\":[{\"key\":\"default\",\"containers\":[");
    for (int p = 0; p < edition->part_count; p++) {
        LayoutPart part = edition->parts[p];
        buffer_printf(json, "{\"key\":\"%s\",\"slots\":", RACK_KEYS[part.rack]);
        if (part.rack != EQUIPMENT) {
            buffer_printf(json, "%d},", part.slots);
            continue;
        }
        for (int i = 0; i < part.slots; i++) {
            buffer_printf(json, "%s\"%s\"", i ? "," : "[", slot_name(edition->worn[i]));
        }
        buffer_printf(json, "]},");
    }
    end_list(json, "],");
    write_amounts(json, "starting_items", edition->starting_items);
    end_list(json, "}]");
}

static Buffer write_edition(const Edition *edition) {
    Buffer json = {0};
    buffer_printf(&json, "{");
    if (edition) {
        write_items(&json, edition);
        write_recipes(&json, edition);
        write_layout(&json, edition);
        buffer_printf(&json, "}");
    }
    return json;
}

Catalog *edition_parse(const Edition *edition, Faults *faults) {
    Buffer json = write_edition(edition);
    Catalog *catalog =
        catalog_parse(&(CatalogFile){"catalog.json", buffer_slice(&json)}, 1, faults);
    buffer_free(&json);
    return catalog;
}

Edition *edition_invent(Random *random, int64_t odds) {
    Edition *edition = NEW(Edition);
    invent_items(edition, random, odds);
    invent_recipes(edition, random);
    invent_layout(edition, random, odds);
    Buffer unpadded = write_edition(edition);
    edition->padding = one_in(random, 20) ? PADDING_BYTES : 0;
    Faults faults = {0};
    Catalog *catalog = edition_parse(edition, &faults);
    REQUIRE(catalog != NULL);
    edition->hash = catalog->hash;
    trace("catalog %" PRId64 " is %s", edition->hash, buffer_text(&unpadded));
    buffer_free(&unpadded);
    catalog_destroy(catalog);
    buffer_free(&faults.lines);
    return edition;
}
