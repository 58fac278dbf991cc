// Reads the entries that exchange items for items: recipes, combines and shops; and letters.
#include "catalog/entry.h"

static void read_needs(Entry *entry, Recipe *recipe) {
    entry_names(entry, "requires", WORDS_MAX, FLAG_BYTES_MAX, &recipe->flags);
    entry_amounts(entry, "tools", false, &recipe->tools);
    entry_kind_amounts(entry, "any_tools", &recipe->any_tools);
    LIST_EACH (tool, recipe->tools) {
        LIST_EACH (input, recipe->inputs) {
            if (recipe->tools.at[tool].item == recipe->inputs.at[input].item) {
                entry_fault(entry, "\"%s\" cannot be both a tool and an input",
                            recipe->tools.at[tool].item->key);
            }
        }
    }
}

void read_recipe(Entry *entry) {
    Catalog *catalog = entry->parse->catalog;
    Recipe *recipe = NEW(Recipe);
    recipe->key = entry_key(entry, NAME_BYTES_MAX);
    recipe->index = (uint32_t)catalog->recipes.count;
    bool is_published = entry->parse->is_published;
    recipe->name = entry_name(entry, "name", DISPLAY_NAME_BYTES_MAX);
    recipe->data = read_data(entry);
    entry_kind_amounts(entry, "any", &recipe->any);
    const cJSON *any = json_member(entry->json, "any");
    entry_amounts(entry, "inputs", !is_published && !(any && any->child), &recipe->inputs);
    recipe->loot = entry_name(entry, "loot", NAME_BYTES_MAX);
    entry_amounts(entry, "outputs", !is_published && !recipe->loot, &recipe->outputs);
    recipe->is_opaque = recipe->inputs.count + recipe->any.count == 0 ||
                        (recipe->outputs.count == 0 && !recipe->loot);
    recipe->duration_ms = 1000 * entry_int(entry, "seconds", 0, CRAFT_SECONDS_MAX, 0);
    read_needs(entry, recipe);
    if (recipe->key == NULL || !entry_claim(entry, "recipe key", recipe->key)) {
        recipe_destroy(recipe);
        return;
    }
    map_put(&catalog->recipes_by_key, slice_of(recipe->key), recipe);
    LIST_ADD(catalog->recipes, recipe);
}

static void read_effect(Entry *entry, const Item *to, Combine *combine) {
    bool raises = json_member(entry->json, "raises") != NULL;
    if (raises == (json_member(entry->json, "makes") != NULL)) {
        entry_fault(entry, "give either \"makes\" or \"raises\"");
    }
    entry_amounts(entry, "makes", !raises && json_member(entry->json, "makes"), &combine->makes);
    combine->keeps_applied = entry_bool(entry, "keeps", false);
    combine->is_fresh = entry_bool(entry, "fresh", false);
    combine->raises = entry_name(entry, "raises", TAG_NAME_BYTES_MAX);
    combine->up_to = entry_int(entry, "up_to", 1, COUNT_MAX, 0);
    if (raises != (json_member(entry->json, "up_to") != NULL) ||
        (raises && (combine->keeps_applied || combine->is_fresh))) {
        entry_fault(entry,
                    "\"raises\" goes with \"up_to\", and \"makes\" with \"keeps\" and \"fresh\"");
    }
    if (combine->raises && !is_tag_name(slice_of(combine->raises))) {
        entry_fault(entry, "a tag's name must be " TAG_NAME_RULE);
    }
    if (raises && to && to->max_stack > 1) {
        entry_fault(entry, "\"%s\" stacks, so one unit would raise the tag of them all", to->key);
    }
}

void read_combine(Entry *entry) {
    const Item *pair[2];
    pair[0] = entry_named_item(entry, "apply");
    pair[1] = entry_named_item(entry, "to");
    Combine *combine = NEW(Combine);
    read_effect(entry, pair[1], combine);
    if (combine->raises && pair[0] && pair[0] == pair[1]) {
        entry_fault(entry, "an item cannot be spent to raise its own tag");
    }
    Buffer name = {0};
    if (pair[0] && pair[1]) {
        buffer_printf(&name, "\"%s\" to \"%s\"", pair[0]->key, pair[1]->key);
    }
    if (name.size && entry_claim(entry, "combine of", buffer_text(&name))) {
        map_put(&entry->parse->catalog->combines, MAP_KEY(pair), combine);
    } else {
        combine_destroy(combine);
    }
    buffer_free(&name);
}

static void read_offer(Entry *entry, void *context) {
    Offers *offers = context;
    Offer *offer = NEW(Offer);
    LIST_ADD(offers->listed, offer);
    offer->item = entry_named_item(entry, "item");
    entry_amounts(entry, "price", true, &offer->price);
    offer->stock = entry_int(entry, "stock", 0, COUNT_MAX, -1);
    bool has_stock = offer->stock >= 0;
    offer->restock_seconds =
        entry_int(entry, "restock_seconds", 0, COUNT_MAX, has_stock ? offers->restock_seconds : 0);
    if (offer->restock_seconds && !has_stock) {
        entry_fault(entry, "\"restock_seconds\" needs a \"stock\"");
    }
    LIST_EACH (i, offer->price) {
        if (offer->price.at[i].item == offer->item) {
            entry_fault(entry, "\"%s\" cannot be part of its own price", offer->item->key);
        }
    }
    if (offer->item && map_get(&offers->by_item, slice_of(offer->item->key))) {
        entry_fault(entry, "\"%s\" is listed twice", offer->item->key);
    } else if (offer->item) {
        map_put(&offers->by_item, slice_of(offer->item->key), offer);
    }
}

static void read_offer_to_buy(Entry *entry, void *context) {
    const Offers *offers = context;
    read_offer(entry, context);
    offers->listed.at[offers->listed.count - 1]->ignores_wear =
        entry_bool(entry, "ignores_wear", false);
}

void read_shop(Entry *entry) {
    enum { OFFERS_MAX = 4096 };
    Shop *shop = NEW(Shop);
    shop->key = entry_key(entry, SHOP_KEY_BYTES_MAX);
    shop->sells.restock_seconds = entry_int(entry, "restock_seconds", 0, COUNT_MAX, 0);
    shop->buys.restock_seconds = shop->sells.restock_seconds;
    entry_each(entry, "sells", OFFERS_MAX, read_offer, &shop->sells);
    entry_each(entry, "buys", OFFERS_MAX, read_offer_to_buy, &shop->buys);
    if (shop->key && entry_claim(entry, "shop key", shop->key)) {
        map_put(&entry->parse->catalog->shops, slice_of(shop->key), shop);
    } else {
        shop_destroy(shop);
    }
}

void read_letters(Entry *entry) {
    Catalog *catalog = entry->parse->catalog;
    if (entry->parse->is_published) {
        return; // a list of letters says how long each has left
    }
    char *from = entry_name(entry, "from", NAME_BYTES_MAX);
    int64_t seconds = entry_int(entry, "seconds", 0, COUNT_MAX, 0);
    bool is_players = slice_is(slice_of(from), "player");
    if (!is_players && !slice_is(slice_of(from), "game")) {
        entry_fault(entry, "\"from\" must be \"player\" or \"game\"");
    } else if (entry_claim(entry, "sender of letters", is_players ? "\"player\"" : "\"game\"")) {
        *(is_players ? &catalog->player_letter_seconds : &catalog->game_letter_seconds) = seconds;
    }
    free(from);
}
