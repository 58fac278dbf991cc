// Gives an edition timed recipes, furnaces, and what spoils where.
// A run lasts about 20 s, so all of it takes seconds.
#include "editions.h"

// What can spoil, each into nothing or into a later one, so that none comes back to itself.
static const int PERISHABLES[] = {BLOCK, SWORD, POTION, ORE, RING, ARROW, INGOT, HELM};

static bool may_become(const ItemRule *rule, const ItemRule *product) {
    return product->exists && product->width <= rule->width && product->height <= rule->height;
}

static void invent_spoiling(Edition *edition, Random *random, int64_t odds) {
    enum { COUNT = COUNT_OF(PERISHABLES), USUAL = 5 };
    for (int i = 0; i < COUNT; i++) {
        ItemRule *rule = &edition->items[PERISHABLES[i]];
        if (!rule->exists || (i < USUAL) == one_in(random, 2 * odds)) {
            continue;
        }
        rule->spoils_after = random_between(random, 1, 4);
        int later = (int)random_between(random, i + 1, COUNT);
        if (later < COUNT && may_become(rule, &edition->items[PERISHABLES[later]])) {
            rule->spoils_into = PERISHABLES[later];
        }
    }
}

static int invent_slowing(Random *random) {
    static const int SLOWINGS[] = {0, 0, 0, 0, 2, 3, 7, SLOWING_STOPPED};
    return RANDOM_OF(random, SLOWINGS);
}

static void invent_slowings(Edition *edition, Random *random) {
    for (ItemRule *rule = edition->items; rule < edition->items + ITEMS; rule++) {
        rule->opens.slowing = rule->opens.slots ? invent_slowing(random) : 0;
    }
    for (int layout = 0; layout < ALL_LAYOUTS; layout++) {
        for (int i = 0; i < edition->layouts[layout].box_count; i++) {
            edition->layouts[layout].boxes[i].slowing = invent_slowing(random);
        }
    }
}

static bool makes_tool_of(const Edition *edition, const RecipeRule *maker, const RecipeRule *user) {
    bool makes = false;
    for (const Dose *output = maker->outputs; output < maker->outputs + DOSES; output++) {
        makes |= output->count && (output->item == user->tool.item ||
                                   (edition->items[output->item].kinds & user->any_tool.kind));
    }
    return makes;
}

static bool may_list(const Edition *edition, const LayoutRule *layout, const RecipeRule *recipe) {
    bool may = recipe->seconds && !makes_tool_of(edition, recipe, recipe);
    for (int i = 0; i < layout->auto_craft_count; i++) {
        const RecipeRule *listed = &edition->recipes[layout->auto_crafts[i]];
        may &= !makes_tool_of(edition, recipe, listed) && !makes_tool_of(edition, listed, recipe);
    }
    return may;
}

static void invent_furnace(const Edition *edition, LayoutRule *layout, Random *random,
                           int64_t odds) {
    bool has_outlet = false;
    for (int i = 0; i < layout->box_count; i++) {
        has_outlet |= layout->boxes[i].is_take_only;
    }
    int first = random_below(random, RECIPES);
    for (int i = 0; has_outlet && i < edition->recipe_count; i++) {
        int index = (first + i) % edition->recipe_count;
        if (may_list(edition, layout, &edition->recipes[index]) && !one_in(random, 2 * odds)) {
            layout->auto_crafts[layout->auto_craft_count++] = index;
        }
    }
}

// No recipe has loot, since the model learns a roll only from a request, and an order can outlast
// its catalog.
static void invent_timed_crafts(Edition *edition, Random *random, int64_t odds) {
    for (RecipeRule *recipe = edition->recipes; recipe < edition->recipes + edition->recipe_count;
         recipe++) {
        recipe->seconds = one_in(random, 2 * odds) ? 0 : 1 + one_in(random, 3);
        recipe->loot = NO_TABLE;
        recipe->outputs[0] = recipe->outputs[0].count ? recipe->outputs[0] : (Dose){ORE, 1};
    }
    for (int layout = LAYOUTS; layout < ALL_LAYOUTS; layout++) {
        invent_furnace(edition, &edition->layouts[layout], random, odds);
    }
}

void edition_add_time(Edition *edition, Random *random, int64_t odds, Timed timed) {
    if (timed.crafts) {
        invent_timed_crafts(edition, random, odds);
    }
    if (timed.spoils) {
        invent_spoiling(edition, random, odds);
        invent_slowings(edition, random);
        edition->has_spoiling = true;
    }
}
