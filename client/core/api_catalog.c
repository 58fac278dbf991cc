// Reading the catalog and the names of reasons, as coffer.h offers it.
#include "core/client.h"
#include "rules/craft.h"

#define REASON(number, NAME, name, text)                                                           \
    _Static_assert((int)COFFER_##NAME == (number), "coffer.h differs from reasons.h");
#include "proto/schema.def"
_Static_assert((int)COFFER_CAUSE_OTHER == (int)CAUSE_OTHER, "coffer.h differs from sections.h");

const char *coffer_version(void) {
    return COFFER_VERSION;
}

const char *coffer_reason_name(CofferReason reason) {
    return reason_name((int)reason);
}

const char *coffer_reason_text(CofferReason reason) {
    return reason_text((int)reason);
}

const CofferItem *coffer_item(const CofferClient *client, size_t index) {
    const Catalog *catalog = client->catalog;
    return catalog && index < catalog->items.count ? catalog->items.at[index] : NULL;
}

const CofferItem *coffer_find_item(const CofferClient *client, const char *key) {
    const Catalog *catalog = client->catalog;
    const Item *item = catalog ? catalog_item(catalog, slice_of(key)) : NULL;
    return item || !catalog ? item : map_get(&catalog->placeholders, slice_of(key));
}

static const Item *or_none(const Item *item) {
    static const Item NONE;
    return item ? item : &NONE;
}

const char *coffer_item_key(const CofferItem *item) {
    return item ? item->key : NULL;
}

const char *coffer_item_name(const CofferItem *item) {
    return or_none(item)->name ? item->name : coffer_item_key(item);
}

const char *coffer_item_description(const CofferItem *item) {
    return or_none(item)->description;
}

const char *coffer_item_icon(const CofferItem *item) {
    return or_none(item)->icon;
}

const char *coffer_item_type(const CofferItem *item) {
    return or_none(item)->type;
}

const char *coffer_item_equip(const CofferItem *item) {
    return or_none(item)->equip;
}

const char *coffer_item_data(const CofferItem *item) {
    return or_none(item)->data;
}

const char *coffer_item_use_text(const CofferItem *item) {
    return or_none(item)->use_text;
}

const char *coffer_item_slot_tag(const CofferItem *item, size_t index) {
    return index < or_none(item)->slot_tags.count ? item->slot_tags.at[index] : NULL;
}

CofferTag coffer_item_starting_tag(const CofferItem *item, size_t index) {
    const Tag *tag = index < or_none(item)->tags.count ? &item->tags.at[index] : NULL;
    return tag ? (CofferTag){tag->name, tag->value} : (CofferTag){0};
}

double coffer_item_weight(const CofferItem *item) {
    return public_weight(or_none(item)->weight);
}

int64_t coffer_item_width(const CofferItem *item) {
    return or_none(item)->size[0];
}

int64_t coffer_item_height(const CofferItem *item) {
    return or_none(item)->size[1];
}

int64_t coffer_item_bag_slots(const CofferItem *item) {
    return or_none(item)->opens ? item->opens->slots : 0;
}

bool coffer_item_can_use(const CofferItem *item) {
    return or_none(item)->can_use;
}

CofferBinds coffer_item_binds(const CofferItem *item) {
    _Static_assert((int)COFFER_BINDS_ON_EQUIP == (int)BINDS_ON_EQUIP, "coffer.h differs");
    return (CofferBinds)or_none(item)->binds;
}

int64_t coffer_item_max_tag(const CofferItem *item, const char *tag) {
    return tags_get(or_none(item)->max_tags, slice_of(tag));
}

bool coffer_item_is_bound(const CofferItem *item) {
    return or_none(item)->is_bound;
}

int64_t coffer_item_id(const CofferItem *item) {
    return or_none(item)->id;
}

int64_t coffer_item_max_stack(const CofferItem *item) {
    return or_none(item)->max_stack;
}

bool coffer_item_can_discard(const CofferItem *item) {
    return or_none(item)->can_discard;
}

bool coffer_item_is_placeholder(const CofferItem *item) {
    return or_none(item)->is_placeholder;
}

const char *coffer_recipe(const CofferClient *client, size_t index) {
    const Catalog *catalog = client->catalog;
    return catalog && index < catalog->recipes.count ? catalog->recipes.at[index]->key : NULL;
}

static const Recipe *find_recipe(const CofferClient *client, const char *key) {
    return client->catalog ? catalog_recipe(client->catalog, slice_of(key)) : NULL;
}

const char *coffer_recipe_name(const CofferClient *client, const char *recipe) {
    const Recipe *found = find_recipe(client, recipe);
    if (found == NULL) {
        return NULL;
    }
    return found->name ? found->name : found->key;
}

const char *coffer_recipe_data(const CofferClient *client, const char *recipe) {
    const Recipe *found = find_recipe(client, recipe);
    return found ? found->data : NULL;
}

static CofferStack amount_at(const Amounts *amounts, size_t index) {
    Amount amount = amounts && index < amounts->count ? amounts->at[index] : (Amount){0};
    return (CofferStack){amount.item, amount.count};
}

CofferStack coffer_recipe_input(const CofferClient *client, const char *recipe, size_t index) {
    const Recipe *found = find_recipe(client, recipe);
    return amount_at(found ? &found->inputs : NULL, index);
}

CofferStack coffer_recipe_output(const CofferClient *client, const char *recipe, size_t index) {
    const Recipe *found = find_recipe(client, recipe);
    return amount_at(found ? &found->outputs : NULL, index);
}

CofferStack coffer_recipe_tool(const CofferClient *client, const char *recipe, size_t index) {
    const Recipe *found = find_recipe(client, recipe);
    return amount_at(found ? &found->tools : NULL, index);
}

static CofferTag kind_amount_at(const KindAmounts *amounts, size_t index) {
    KindAmount amount = amounts && index < amounts->count ? amounts->at[index] : (KindAmount){0};
    return (CofferTag){amount.kind, amount.count};
}

CofferTag coffer_recipe_any(const CofferClient *client, const char *recipe, size_t index) {
    const Recipe *found = find_recipe(client, recipe);
    return kind_amount_at(found ? &found->any : NULL, index);
}

CofferTag coffer_recipe_any_tool(const CofferClient *client, const char *recipe, size_t index) {
    const Recipe *found = find_recipe(client, recipe);
    return kind_amount_at(found ? &found->any_tools : NULL, index);
}

const char *coffer_recipe_flag(const CofferClient *client, const char *recipe, size_t index) {
    const Recipe *found = find_recipe(client, recipe);
    return found && index < found->flags.count ? found->flags.at[index] : NULL;
}

int64_t coffer_recipe_seconds(const CofferClient *client, const char *recipe) {
    const Recipe *found = find_recipe(client, recipe);
    return found ? found->duration_ms / 1000 : 0;
}

int64_t coffer_craftable(const CofferClient *client, const char *recipe) {
    const Recipe *found = find_recipe(client, recipe);
    const Inventory *own = client->mirror.reach.own;
    return found && own ? craft_times_possible(own, &client->mirror.flags, found) : 0;
}

bool coffer_can_combine(const CofferClient *client, const CofferItem *one,
                        const CofferItem *other) {
    const Catalog *catalog = client->catalog;
    return catalog &&
           (catalog_combine(catalog, one, other) || catalog_combine(catalog, other, one));
}
