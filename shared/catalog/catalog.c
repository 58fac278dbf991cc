#include "catalog/catalog.h"

#include "catalog/loot_table.h"
#include <string.h>

static void names_free(Names *names) {
    LIST_EACH (i, *names) {
        free(names->at[i]);
    }
    free(names->at);
}

static void tiers_free(Tiers *tiers) {
    LIST_EACH (i, *tiers) {
        free(tiers->at[i].key);
    }
    free(tiers->at);
}

static void plan_free(ContainerPlan *plan) {
    LIST_EACH (i, plan->caps) {
        free(plan->caps.at[i].name);
    }
    free(plan->caps.at);
    names_free(&plan->slot_names);
    names_free(&plan->accepts);
    names_free(&plan->categories);
    tiers_free(&plan->tiers);
    free(plan->key);
}

void item_destroy(void *item) {
    Item *self = item;
    char *texts[] = {self->key,  self->name,  self->description, self->icon,
                     self->type, self->equip, self->use_text,    self->data};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        free(texts[i]);
    }
    if (self->opens) {
        plan_free(self->opens);
    }
    names_free(&self->former_keys);
    names_free(&self->slot_tags);
    names_free(&self->breaks_at_zero);
    free(self->loot);
    free(self->opens);
    free((void *)self->tags.at);
    free((void *)self->max_tags.at);
    free(self);
}

void recipe_destroy(void *recipe) {
    Recipe *self = recipe;
    free(self->key);
    free(self->name);
    free(self->data);
    free(self->any.at);
    free(self->any_tools.at);
    free(self->inputs.at);
    free(self->outputs.at);
    free(self->loot);
    free(self->tools.at);
    names_free(&self->flags);
    free(self);
}

void combine_destroy(void *combine) {
    Combine *self = combine;
    free(self->makes.at);
    free(self->raises);
    free(self);
}

void layout_destroy(void *layout) {
    Layout *self = layout;
    LIST_EACH (i, self->containers) {
        plan_free(&self->containers.at[i]);
    }
    LIST_EACH (i, self->belt.slots) {
        names_free(&self->belt.slots.at[i]);
    }
    names_free(&self->belt.refills);
    names_free(&self->fill_order);
    tiers_free(&self->tiers);
    free((void *)self->auto_craft.at);
    free(self->belt.slots.at);
    free(self->containers.at);
    free(self->starting_items.at);
    free(self->key);
    free(self);
}

static void offers_free(Offers *offers) {
    LIST_EACH (i, offers->listed) {
        free(offers->listed.at[i]->price.at);
        free(offers->listed.at[i]);
    }
    free(offers->listed.at);
    map_clear(&offers->by_item, NULL);
}

void shop_destroy(void *shop) {
    Shop *self = shop;
    offers_free(&self->sells);
    offers_free(&self->buys);
    free(self->key);
    free(self);
}

static void loot_entries_free(LootEntries *entries) {
    LIST_EACH (i, *entries) {
        free(entries->at[i].tags.at);
    }
    free(entries->at);
}

void loot_table_destroy(void *table) {
    LootTable *self = table;
    loot_entries_free(&self->always);
    loot_entries_free(&self->weighted);
    free(self->place);
    free(self->key);
    free(self);
}

Catalog *catalog_share(Catalog *catalog) {
    catalog->sharers++;
    return catalog;
}

void catalog_destroy(Catalog *catalog) {
    if (catalog == NULL) {
        return;
    }
    if (catalog->sharers) {
        catalog->sharers--;
        return;
    }
    map_clear(&catalog->items_by_id, NULL);
    map_clear(&catalog->items_by_former_key, NULL);
    map_clear(&catalog->items_by_key, item_destroy);
    map_clear(&catalog->placeholders, item_destroy);
    map_clear(&catalog->recipes_by_key, recipe_destroy);
    map_clear(&catalog->combines, combine_destroy);
    map_clear(&catalog->layouts, layout_destroy);
    map_clear(&catalog->chest_layouts, layout_destroy);
    map_clear(&catalog->kinds, NULL);
    map_clear(&catalog->shops, shop_destroy);
    map_clear(&catalog->loot_tables, loot_table_destroy);
    free(catalog->items.at);
    free(catalog->recipes.at);
    buffer_free(&catalog->published);
    free(catalog);
}

bool catalog_dismantle(Catalog *catalog) {
    return catalog->sharers ||
           (map_clear_some(&catalog->items_by_id, NULL, DISMANTLED_AT_ONCE) &&
            map_clear_some(&catalog->items_by_key, item_destroy, DISMANTLED_AT_ONCE) &&
            map_clear_some(&catalog->recipes_by_key, recipe_destroy, DISMANTLED_AT_ONCE) &&
            map_clear_some(&catalog->combines, combine_destroy, DISMANTLED_AT_ONCE));
}

const Item *catalog_item(const Catalog *catalog, Slice key) {
    return map_get(&catalog->items_by_key, key);
}

const Item *catalog_item_by_id(const Catalog *catalog, int64_t id) {
    return map_get(&catalog->items_by_id, MAP_KEY(id));
}

const Recipe *catalog_recipe(const Catalog *catalog, Slice key) {
    return map_get(&catalog->recipes_by_key, key);
}

const Recipe *catalog_recipe_at(const Catalog *catalog, int64_t index) {
    return (uint64_t)index < catalog->recipes.count ? catalog->recipes.at[index] : NULL;
}

const Combine *catalog_combine(const Catalog *catalog, const Item *applied, const Item *to) {
    const Item *pair[] = {applied, to};
    return map_get(&catalog->combines, MAP_KEY(pair));
}

const Layout *catalog_layout(const Catalog *catalog, Slice key) {
    return map_get(&catalog->layouts, key);
}

const Layout *catalog_chest_layout(const Catalog *catalog, Slice key) {
    return map_get(&catalog->chest_layouts, key);
}

const Offers *catalog_offers(const Catalog *catalog, Slice shop, bool buys) {
    const Shop *found = map_get(&catalog->shops, shop);
    if (found == NULL) {
        return NULL;
    }
    return buys ? &found->buys : &found->sells;
}

const Layout *catalog_layout_in_force(const Catalog *catalog, OwnerKind kind, Slice key) {
    if (kind != OWNER_PLAYER) {
        return catalog_chest_layout(catalog, key);
    }
    const Layout *own = catalog_layout(catalog, key);
    return own ? own : catalog_layout(catalog, slice_of(DEFAULT_LAYOUT));
}

const Item *catalog_item_by_any_key(const Catalog *catalog, Slice key) {
    const Item *known = catalog_item(catalog, key);
    if (known == NULL) {
        known = map_get(&catalog->items_by_former_key, key);
    }
    return known ? known : map_get(&catalog->placeholders, key);
}

Slice catalog_present_key(const Catalog *catalog, Slice key) {
    const Item *renamed = map_get(&catalog->items_by_former_key, key);
    return renamed ? slice_of(renamed->key) : key;
}

const Item *catalog_item_or_placeholder(Catalog *catalog, Slice key) {
    const Item *known = catalog_item_by_any_key(catalog, key);
    if (known) {
        return known;
    }
    Item *placeholder = NEW(Item);
    *placeholder = (Item){
        .id = (uint32_t)ITEM_ID_MAX + 1 + (uint32_t)map_count(&catalog->placeholders),
        .key = slice_alloc_text(key),
        .max_stack = COUNT_MAX,
        .size = {1, 1},
        .pile_seconds = USUAL_PILE_SECONDS,
        .can_discard = true,
        .is_placeholder = true,
    };
    map_put(&catalog->placeholders, key, placeholder);
    return placeholder;
}

static int compare_slices(const void *a, const void *b) {
    return slice_compare(*(const Slice *)a, *(const Slice *)b);
}

void catalog_put_all_keys(Buffer *out, const Catalog *catalog, Slice key) {
    const Item *item = catalog_item_by_any_key(catalog, key);
    LIST(Slice) keys = {0};
    LIST_ADD(keys, catalog_present_key(catalog, key));
    for (size_t i = 0; item && i < item->former_keys.count; i++) {
        LIST_ADD(keys, slice_of(item->former_keys.at[i]));
    }
    qsort(keys.at, keys.count, sizeof *keys.at, compare_slices);
    LIST_EACH (i, keys) {
        buffer_put_sized(out, keys.at[i], 1);
    }
    free(keys.at);
}

bool all_keys_have(Slice keys, Slice key) {
    for (Reader reader = reader_of(keys); reader.rest.size;) {
        if (slice_equal(reader_sized(&reader, 1), key)) {
            return true;
        }
    }
    return false;
}

void catalog_add_former_key(Catalog *catalog, Slice former, Slice key) {
    Item *item = (Item *)catalog_item_or_placeholder(catalog, key);
    if (!catalog_item(catalog, former) && !map_get(&catalog->items_by_former_key, former) &&
        !slice_is(former, item->key)) {
        map_put(&catalog->items_by_former_key, former, item);
        LIST_ADD(item->former_keys, slice_alloc_text(former));
    }
}

void catalog_bind_placeholder(Catalog *catalog, Slice key, bool is_bound) {
    Item *item = (Item *)catalog_item_or_placeholder(catalog, key);
    if (item->is_placeholder) {
        item->is_bound = is_bound;
    }
}

int64_t item_max_tag(const Item *item, Slice tag) {
    int64_t most = tags_get(item->max_tags, tag);
    return most ? most : COUNT_MAX;
}

const Tag *item_find_excess_tag(const Item *item, Tags tags) {
    for (size_t i = 0; i < tags.count; i++) {
        if (tags.at[i].value > item_max_tag(item, slice_of(tags.at[i].name))) {
            return &tags.at[i];
        }
    }
    return NULL;
}

bool names_have(const Names *names, const char *name) {
    LIST_EACH (i, *names) {
        if (strcmp(names->at[i], name) == 0) {
            return true;
        }
    }
    return false;
}

bool item_is_of(const Item *item, const char *kind) {
    return (item->type && strcmp(item->type, kind) == 0) || names_have(&item->slot_tags, kind);
}

size_t item_rank_in(const Item *item, const Names *kinds) {
    size_t rank = 0;
    while (rank < kinds->count && !item_is_of(item, kinds->at[rank])) {
        rank++;
    }
    return rank;
}

bool kinds_accept(const Names *kinds, const Item *item) {
    return kinds->count == 0 || item_rank_in(item, kinds) < kinds->count;
}

const char *tier_at(const Tiers *tiers, int64_t weight) {
    const char *key = NULL;
    for (size_t i = 0; i < tiers->count && weight >= tiers->at[i].from; i++) {
        key = tiers->at[i].key;
    }
    return key;
}
