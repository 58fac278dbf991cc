// Reads the entries that exchange items for items: recipes and shops.
#include "entry.h"

#include "wire_limits.h"

void read_recipe(Entry *entry) {
    Catalog *catalog = entry->parse->catalog;
    Recipe *recipe = NEW(Recipe);
    recipe->key = entry_key(entry, NAME_BYTES_MAX);
    recipe->index = (uint32_t)catalog->recipes.count;
    entry_amounts(entry, "inputs", true, &recipe->inputs);
    entry_amounts(entry, "outputs", true, &recipe->outputs);
    if (recipe->key == NULL || !entry_claim(entry, "recipe key", recipe->key)) {
        recipe_destroy(recipe);
        return;
    }
    map_put(&catalog->recipes_by_key, slice_of(recipe->key), recipe);
    LIST_ADD(catalog->recipes, recipe);
}

static void check_offer(Entry *entry) {
    char *key = entry_name(entry, "item", NAME_BYTES_MAX);
    if (key) {
        entry_item(entry, "item", key);
    } else if (!json_member(entry->json, "item")) {
        entry_fault(entry, "\"item\" is missing");
    }
    Amounts price = {0};
    entry_amounts(entry, "price", true, &price);
    free(price.at);
    free(key);
}

void read_shop(Entry *entry) {
    char *key = entry_key(entry, NAME_BYTES_MAX);
    const cJSON *offers = entry_array(entry, "sells");
    size_t index = 0;
    for (cJSON *json = offers ? offers->child : NULL; json; json = json->next, index++) {
        Entry offer;
        if (entry_open(&offer, entry->parse, entry->path, json, "%s sells[%zu]", entry->place,
                       index)) {
            check_offer(&offer);
            entry_close(&offer);
        }
    }
    if (key && entry_claim(entry, "shop key", key)) {
        map_put(&entry->parse->catalog->shops, slice_of(key), key);
    } else {
        free(key);
    }
}
