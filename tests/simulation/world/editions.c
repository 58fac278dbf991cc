#include "editions.h"

#include "report.h"

enum { PADDING_BYTES = 10000, PLACEHOLDER_PILE_SECONDS = 300 };

// Small caps and few slots, so that stacks and inventories are often full. All weighs something,
// which keeps lists short.
static const ItemRule USUAL_ITEMS[ITEMS] = {
    [ARROW] = {16, 250, MATERIAL, NOT_WORN, 1, 1, .can_use = true},
    [BLOCK] = {6, 1500, MATERIAL, NOT_WORN, 2, 1, .binds = ON_PICKUP},
    [CASE] = {1, 1000, GEAR, NOT_WORN, 1, 2, .opens = {RACKS, 4, .width = 2}},
    [COIN] = {COUNT_MAX, 250, 0, NOT_WORN, 1, 1},
    [HELM] = {1, 2000, GEAR, HEAD, 2, 2, .can_use = true, .is_kept_on_use = true,
              .breaks = 1 << WEAR, .tags = {{[CHARGE] = 1, [WEAR] = 3}},
              .max_tags = {{[CHARGE] = 2}}},
    [INGOT] = {8, 500, MATERIAL, NOT_WORN, 1, 1},
    [ORE] = {10, 500, MATERIAL, NOT_WORN, 1, 1},
    [POTION] = {5, 300, CONSUMABLE, NOT_WORN, 1, 1, .can_use = true, .merges_tags = true,
                .tags = {{[CHARGE] = 2}}},
    [RELIC] = {3, 1000, GEAR, HEAD, 1, 1, .is_kept = true, .is_bound = true},
    [RING] = {4, 250, GEAR | FITS_FINGER, HAND, 1, 1, .binds = ON_EQUIP},
    [SACK] = {1, 500, GEAR, NOT_WORN, 1, 1, .opens = {RACKS, 3}},
    [SWORD] = {1, 1500, GEAR, WEAPON, 1, 2, .breaks = 1 << WEAR, .tags = {{[WEAR] = 3}},
               .max_tags = {{[WEAR] = 4}}},
};

const RecipeRule ALL_RECIPES[RECIPES] = {
    {"cast", {{INGOT, 3}}, {{BLOCK, 1}}},
    {"split", {{BLOCK, 1}}, {{INGOT, 5}}},
    {"forge", {{INGOT, 1}, {COIN, 2}}, {{SWORD, 1}}},
    {"smelt", {{ORE, 2}}, {{INGOT, 1}, {ARROW, 3}}},
    {"bundle", {{ORE, 1}}, {{POTION, 1}}, .any = {{MATERIAL, 2}}},
};

static const CombineRule ALL_COMBINES[COMBINES] = {
    {ORE, ORE, {{BLOCK, 1}}},   {SWORD, BLOCK, {{INGOT, 9}, {POTION, 2}}, .keeps = true},
    {ARROW, SWORD, .up_to = 5}, {ORE, SACK, {{CASE, 1}}},
    {POTION, ORE, {{RING, 1}}}, {ORE, SWORD, {{HELM, 1}, {ARROW, 1}}},
};

static const LayoutRule USUAL_LAYOUTS[ALL_LAYOUTS] = {
    {{{MAIN, 6}, {EQUIPMENT, WORN_PLACES}, {BAGS, 1}, {POUCH, 2}, {STASH, 3, .is_bank = true}},
     5,
     .belt_slots = 2,
     .refills = CONSUMABLE | MATERIAL},
    {{{EQUIPMENT, 2}, {MAIN, 9, .width = 3}, {KEYS, 2, .accepts = GEAR}, {BAGS, 2}},
     4,
     {EQUIPMENT, KEYS, BAGS, MAIN},
     4,
     3,
     {GEAR},
     CONSUMABLE,
     true},
    {{{POUCH, 3, .item_cap = {ORE, 7}},
      {MAIN, SLOTS_MAX, .max_weight = 12000, .categories = {GEAR, MATERIAL}, .is_sorted = true},
      {STASH, 4, .width = 2, .is_bank = true},
      {BAGS, 1}},
     4},
    [FURNACE] = {{{POUCH, 2, .accepts = MATERIAL}, {STASH, 2, .is_take_only = true}, {KEYS, 2}}, 3},
    [LOCKER] = {{{KEYS, 3, .is_sorted = true}, {MAIN, 4, .width = 2}, {POUCH, 1}},
                3,
                {MAIN, KEYS},
                2},
};

static void vary_item(ItemRule *rule, Random *random, int64_t odds) {
    if (!rule->opens.slots && one_in(random, odds)) {
        rule->max_stack = random_between(random, 1, 7);
    }
    rule->worn_on = one_in(random, 2 * odds) ? random_below(random, NOT_WORN + 1) : rule->worn_on;
    rule->width = one_in(random, 3 * odds) ? 1 + random_below(random, 2) : rule->width;
    rule->is_kept |= one_in(random, 6 * odds);
    if (rule->kinds && one_in(random, odds)) { // never a coin, whose crafts could not all be tried
        rule->kinds |= 1 << random_below(random, KINDS);
    }
    rule->can_use |= one_in(random, 2 * odds);
    rule->merges_tags ^= one_in(random, 2 * odds);
    rule->breaks ^= one_in(random, odds) << WEAR;
    rule->breaks ^= one_in(random, 2 * odds) << CHARGE;
    rule->binds = one_in(random, 2 * odds) ? (Binding)random_below(random, 3) : rule->binds;
    if (one_in(random, odds)) {
        int tag = one_in(random, 2) ? WEAR : CHARGE;
        rule->max_tags.of[tag] = rule->tags.of[tag] + random_below(random, 3);
    }
    rule->pile_seconds = random_between(random, 1, 3);
}

// The rule may name only kinds and items that the edition has.
static void vary_limits(BoxRule *rule, const Edition *edition, Random *random, int64_t odds) {
    int kinds = kinds_in(edition);
    rule->accepts = one_in(random, 4 * odds) ? random_below(random, 1 << KINDS) : rule->accepts;
    if (one_in(random, 2 * odds)) {
        rule->item_cap.item = 1 + random_below(random, ITEMS - 1);
        rule->item_cap.count = random_between(random, 1, 9);
    }
    if (one_in(random, 2 * odds)) {
        rule->capped_kind = kinds & 1 << random_below(random, KINDS);
        rule->kind_cap = random_between(random, 1, 12);
    }
    rule->max_weight =
        one_in(random, 2 * odds) ? random_between(random, 2000, 12000) : rule->max_weight;
    rule->accepts &= kinds;
    rule->item_cap = edition->items[rule->item_cap.item].exists ? rule->item_cap : (Dose){0};
    bool has_categories = rule->categories[0] || one_in(random, odds);
    if (has_categories && (kinds & GEAR)) {
        rule->categories[0] = GEAR;
        rule->categories[1] = MATERIAL;
    } else {
        rule->categories[0] = rule->categories[1] = 0;
    }
}

void lineages_invent(Random *random, Lineage lineages[ITEMS]) {
    for (int item = 1; item < ITEMS; item++) {
        lineages[item].is_lasting = item == ORE || one_in(random, 4);
        lineages[item].is_bound = USUAL_ITEMS[item].is_bound ^ one_in(random, 20);
    }
}

static void vary_lasting_item(ItemRule *rule, Lineage lineage, Random *random, int64_t odds) {
    rule->is_bound ^= one_in(random, 3 * odds);
    rule->is_renamed = one_in(random, odds + 1);
    rule->lists_other_key = lineage.was_renamed ? one_in(random, 2) : rule->is_renamed;
}

static void invent_items(Edition *edition, Random *random, int64_t odds,
                         const Lineage lineages[ITEMS]) {
    for (int item = 1; item < ITEMS; item++) {
        ItemRule *rule = &edition->items[item];
        *rule = USUAL_ITEMS[item];
        rule->exists = true;
        vary_item(rule, random, odds);
        if (lineages[item].is_lasting) {
            vary_lasting_item(rule, lineages[item], random, odds);
        } else {
            rule->is_bound = lineages[item].is_bound;
        }
        ItemRule *earlier = &edition->items[random_between(random, 1, item)];
        rule->id = earlier->id;
        earlier->id = item - 1;
    }
    for (int item = NO_ITEM; item < ITEMS; item++) {
        if (item == NO_ITEM || (!lineages[item].is_lasting && one_in(random, 2 * odds))) {
            edition->items[item] = (ItemRule){COUNT_MAX,
                                              0,
                                              0,
                                              NOT_WORN,
                                              1,
                                              1,
                                              .is_bound = lineages[item].is_bound,
                                              .pile_seconds = PLACEHOLDER_PILE_SECONDS};
        }
    }
    for (int item = 1; item < ITEMS; item++) {
        BoxRule *opens = &edition->items[item].opens;
        if (opens->slots) {
            vary_limits(opens, edition, random, odds);
            *opens = one_in(random, odds) ? (BoxRule){RACKS, random_below(random, 3)} : *opens;
        }
    }
}

static bool has_all(const Edition *edition, const Dose doses[DOSES]) {
    for (int i = 0; i < DOSES; i++) {
        if (doses[i].count && !edition->items[doses[i].item].exists) {
            return false;
        }
    }
    return true;
}

static void add_requirements(RecipeRule *recipe, const Edition *edition, Random *random) {
    static const Dose TOOLS[] = {{SWORD, 1}, {SACK, 1}, {ARROW, 2}};
    recipe->flags = one_in(random, 3) ? 1 + random_below(random, (1 << STATIONS) - 1) : 0;
    Dose tool = RANDOM_OF(random, TOOLS);
    recipe->tool = one_in(random, 3) && edition->items[tool.item].exists ? tool : (Dose){0};
}

// Some item must be of each kind. A recipe keeps its first input, so it still has one.
static void add_kinds(RecipeRule *recipe, const Edition *edition, Random *random) {
    int kinds = kinds_in(edition);
    bool has_any = recipe->any[0].count;
    KindDose first = recipe->any[0];
    KindDose second = {1 << random_below(random, KINDS), 1};
    int count = 0;
    recipe->any[0] = (KindDose){0};
    if (first.kind & kinds) {
        recipe->any[count++] = first;
    }
    if (one_in(random, has_any ? 2 : 8) && (second.kind & kinds & ~first.kind)) {
        recipe->any[count++] = second;
    }
    int tool_kind = kinds & 1 << random_below(random, KINDS - 1);
    if (one_in(random, has_any ? 2 : 8) && tool_kind) {
        recipe->any_tool = (KindDose){tool_kind, random_between(random, 1, 2)};
    }
}

static void vary_combine(CombineRule *rule, Random *random) {
    rule->is_fresh = !rule->up_to && one_in(random, 4);
    if (rule->makes[1].count && one_in(random, 4)) {
        Dose first = rule->makes[0];
        rule->makes[0] = rule->makes[1];
        rule->makes[1] = first;
    }
    if (one_in(random, 3)) {
        rule->up_to += rule->up_to > 0;
        rule->makes[0].count += rule->makes[0].count > 0;
    }
}

static void invent_exchanges(Edition *edition, Random *random) {
    int first = random_below(random, RECIPES);
    for (int i = 0; i < RECIPES; i++) {
        const RecipeRule *recipe = &ALL_RECIPES[(first + i) % RECIPES];
        if (has_all(edition, recipe->inputs) && has_all(edition, recipe->outputs)) {
            RecipeRule *own = &edition->recipes[edition->recipe_count++];
            *own = *recipe;
            own->inputs[0].count += one_in(random, 8);
            own->outputs[0].count += one_in(random, 8);
            add_requirements(own, edition, random);
            add_kinds(own, edition, random);
        }
    }
    for (const CombineRule *rule = ALL_COMBINES; rule < ALL_COMBINES + COMBINES; rule++) {
        if (has_all(edition, (Dose[]){{rule->applied, 1}, {rule->to, 1}}) &&
            has_all(edition, rule->makes) &&
            (!rule->up_to || edition->items[rule->to].max_stack == 1)) {
            edition->combines[edition->combine_count] = *rule;
            vary_combine(&edition->combines[edition->combine_count++], random);
        }
    }
}

// Prices are mostly in what every player starts with.
static void invent_offer(OfferRule *offer, const Edition *edition, Random *random, int item) {
    int length = 0;
    for (int i = random_below(random, DOSES); i < DOSES; i++) {
        int paid = i && !one_in(random, 3) ? ORE : 1 + random_below(random, ITEMS - 1);
        if (edition->items[paid].exists && paid != item && paid != offer->price[0].item) {
            offer->price[length++] = (Dose){paid, random_between(random, 1, 3)};
        }
    }
    offer->has_stock = one_in(random, 2);
    offer->stock = random_below(random, 12);
}

// A run lasts for some 20 s, but for its leaps.
static int64_t choose_period(Random *random) {
    static const int64_t SECONDS[] = {0, 0, 1, 3, 60, 86400};
    return RANDOM_OF(random, SECONDS);
}

static void invent_shop(ShopRule *shop, const Edition *edition, Random *random, int64_t odds) {
    shop->exists = !one_in(random, 2 * odds);
    shop->restock_seconds = choose_period(random);
    for (int side = 0; side < SHOP_SIDES; side++) {
        for (int item = 1; item < ITEMS; item++) {
            if (edition->items[item].exists && !one_in(random, 3)) {
                OfferRule *offer = &shop->offers[side][item];
                invent_offer(offer, edition, random, item);
                offer->ignores_wear = side == BUYS && one_in(random, 4);
                offer->has_own_period = offer->has_stock && one_in(random, 3);
                offer->restock_seconds =
                    offer->has_own_period ? choose_period(random) : shop->restock_seconds;
            }
        }
    }
}

static void vary_box(BoxRule *rule, const Edition *edition, Random *random, int64_t odds) {
    bool is_storage = rule->rack != BAGS && rule->rack != EQUIPMENT;
    if (one_in(random, odds) && is_storage) {
        rule->width = one_in(random, 3) ? 2 + random_below(random, 2) : 0;
        rule->slots =
            rule->width ? rule->width * (1 + random_below(random, 3)) : random_below(random, 8);
    } else if (one_in(random, odds) && !is_storage) {
        rule->slots = random_below(random, (rule->rack == BAGS ? BAG_PLACES : WORN_PLACES) + 1);
    }
    rule->is_sorted ^= is_storage && one_in(random, 3 * odds);
    rule->is_bank ^= is_storage && one_in(random, 4 * odds);
    rule->is_out_of_reach = one_in(random, 2 * odds);
    int first = random_below(random, WORN_PLACES);
    for (int i = 0; i < WORN_PLACES; i++) {
        rule->names[i] = (first + i) % WORN_PLACES;
    }
    vary_limits(rule, edition, random, odds);
}

// What fits nowhere goes past the end of the first storage, and the model has no slot 4,096.
static bool starts_with_small_storage(const LayoutRule *layout) {
    for (const BoxRule *rule = layout->boxes; rule < layout->boxes + layout->box_count; rule++) {
        if (rule->rack != BAGS && rule->rack != EQUIPMENT && !rule->is_bank) {
            return rule->slots < SLOTS_MAX;
        }
    }
    return false;
}

static void fit_fill_order(LayoutRule *layout, const LayoutRule *usual) {
    layout->fill_count = 0;
    for (int i = 0; i < usual->fill_count; i++) {
        const BoxRule *rule = box_rule_in(layout, usual->fill_order[i]);
        if (rule && !rule->is_bank && !rule->is_take_only) {
            layout->fill_order[layout->fill_count++] = rule->rack;
        }
    }
}

static void try_hotbar(LayoutRule *layout, Random *random) {
    const BoxRule *rule = box_rule_in(layout, one_in(random, 2) ? MAIN : POUCH);
    if (rule && !rule->is_bank && !rule->width && rule->slots < SLOTS_MAX) {
        layout->belt_slots = 0;
        layout->hotbar_rack = rule->rack;
        layout->hotbar_slots = 1 + random_below(random, MIN_OF(rule->slots, HOTBAR_PLACES));
    }
}

static void invent_chest_layout(Edition *edition, int index, Random *random, int64_t odds) {
    const LayoutRule *usual =
        &USUAL_LAYOUTS[one_in(random, odds) ? FURNACE + LOCKER - index : index];
    LayoutRule *layout = &edition->layouts[index];
    for (int i = 0; i < usual->box_count; i++) {
        BoxRule *rule = &layout->boxes[layout->box_count];
        *rule = usual->boxes[i];
        vary_box(rule, edition, random, odds);
        rule->is_bank = rule->is_out_of_reach = false;
        rule->is_take_only ^= one_in(random, 3 * odds);
        rule->is_sorted &= !rule->is_take_only;
        layout->box_count += rule->slots > 0;
    }
    fit_fill_order(layout, usual);
    layout->exists = !one_in(random, 2 * odds) && layout->box_count;
}

static void invent_layout(Edition *edition, int index, Random *random, int64_t odds) {
    const LayoutRule *usual =
        &USUAL_LAYOUTS[one_in(random, odds) ? random_below(random, LAYOUTS) : index];
    LayoutRule *layout = &edition->layouts[index];
    while (!starts_with_small_storage(layout)) {
        *layout = *usual;
        layout->box_count = 0;
        int first = one_in(random, odds) ? random_below(random, usual->box_count) : 0;
        for (int i = 0; i < usual->box_count; i++) {
            BoxRule *rule = &layout->boxes[layout->box_count];
            *rule = usual->boxes[(first + i) % usual->box_count];
            vary_box(rule, edition, random, odds);
            layout->box_count += rule->slots > 0;
        }
    }
    fit_fill_order(layout, usual);
    layout->belt_slots =
        one_in(random, odds) ? random_below(random, BELT_PLACES + 1) : usual->belt_slots;
    if (index == 0 ? one_in(random, 3) : !layout->belt_slots) {
        try_hotbar(layout, random);
    }
    layout->auto_fills ^= one_in(random, odds);
    layout->belt_accepts[0] &= kinds_in(edition);
    layout->refills &= kinds_in(edition);
    layout->starting_items[0] = (Dose){ORE, random_between(random, 1, 30)};
    int gift = one_in(random, 2) ? SWORD : SACK;
    layout->starting_items[1] = edition->items[gift].exists ? (Dose){gift, 2} : (Dose){0};
    layout->exists = index == 0 || !one_in(random, 2 * odds);
}

Catalog *edition_parse(const Edition *edition, Faults *faults) {
    Buffer json = edition_write(edition);
    Catalog *catalog =
        catalog_parse(&(CatalogFile){"catalog.json", buffer_slice(&json)}, 1, faults);
    buffer_free(&json);
    return catalog;
}

Edition *edition_invent(Random *random, int64_t odds, const Lineage lineages[ITEMS], Timed timed) {
    Edition *edition = NEW(Edition);
    invent_items(edition, random, odds, lineages);
    invent_exchanges(edition, random);
    loot_tables_invent(edition, random, odds);
    edition->players_letter_seconds = one_in(random, 2) ? random_between(random, 1, 3) : 0;
    edition->games_letter_seconds = one_in(random, 4) ? random_between(random, 1, 3) : 0;
    for (int i = 0; i < ALL_LAYOUTS; i++) {
        if (i < LAYOUTS) {
            invent_layout(edition, i, random, odds);
        } else {
            invent_chest_layout(edition, i, random, odds);
        }
    }
    for (int i = 0; i < SHOPS; i++) {
        invent_shop(&edition->shops[i], edition, random, odds);
    }
    edition_add_time(edition, random, odds, timed);
    Buffer unpadded = edition_write(edition);
    edition->padding = one_in(random, 20) ? PADDING_BYTES : 0;
    Faults faults = {0};
    Catalog *catalog = edition_parse(edition, &faults);
    CHECK("catalog", catalog, "a sound one is refused: %s", buffer_text(&faults.lines));
    edition->hash = catalog->hash;
    trace("catalog %" PRId64 " is %s", edition->hash, buffer_text(&unpadded));
    buffer_free(&unpadded);
    catalog_destroy(catalog);
    buffer_free(&faults.lines);
    return edition;
}
