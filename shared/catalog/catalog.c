#include "catalog.h"

#include "wire_limits.h"

void item_destroy(void *item) {
    Item *self = item;
    char *texts[] = {self->key,  self->name,  self->description, self->icon,
                     self->type, self->equip, self->use_text,    self->data};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        free(texts[i]);
    }
    free(self);
}

void recipe_destroy(void *recipe) {
    Recipe *self = recipe;
    free(self->key);
    free(self->inputs.at);
    free(self->outputs.at);
    free(self);
}

void layout_destroy(void *layout) {
    Layout *self = layout;
    LIST_EACH (i, self->containers) {
        ContainerPlan *plan = &self->containers.at[i];
        LIST_EACH (j, plan->slot_names) {
            free(plan->slot_names.at[j]);
        }
        free(plan->slot_names.at);
        free(plan->key);
    }
    free(self->containers.at);
    free(self->starting_items.at);
    free(self->key);
    free(self);
}

void catalog_destroy(Catalog *catalog) {
    if (catalog == NULL) {
        return;
    }
    map_clear(&catalog->items_by_id, NULL);
    map_clear(&catalog->items_by_key, item_destroy);
    map_clear(&catalog->placeholders, item_destroy);
    map_clear(&catalog->recipes_by_key, recipe_destroy);
    map_clear(&catalog->layouts, layout_destroy);
    map_clear(&catalog->shops, free);
    free(catalog->items.at);
    free(catalog->recipes.at);
    buffer_free(&catalog->published);
    free(catalog);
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

const Layout *catalog_layout(const Catalog *catalog, Slice key) {
    return map_get(&catalog->layouts, key);
}

const Item *catalog_item_or_placeholder(Catalog *catalog, Slice key) {
    const Item *known = catalog_item(catalog, key);
    known = known ? known : map_get(&catalog->placeholders, key);
    if (known) {
        return known;
    }
    Item *placeholder = NEW(Item);
    *placeholder = (Item){
        .id = (uint32_t)ITEM_ID_MAX + 1 + (uint32_t)map_count(&catalog->placeholders),
        .key = slice_alloc_text(key),
        .max_stack = COUNT_MAX,
        .size = {1, 1},
        .can_discard = true,
        .is_placeholder = true,
    };
    map_put(&catalog->placeholders, key, placeholder);
    return placeholder;
}
