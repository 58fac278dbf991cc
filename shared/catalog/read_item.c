// Reads item definitions, and numbers those that have no id.
#include "catalog/entry.h"

#include <inttypes.h>

static const uint32_t NO_ID = UINT32_MAX;

// cJSON prints larger numbers inexactly, and data must reach the game as it was written.
static bool has_huge_number(const cJSON *value) {
    bool huge =
        cJSON_IsNumber(value) && (value->valuedouble >= 1e15 || value->valuedouble <= -1e15);
    for (const cJSON *child = value->child; child && !huge; child = child->next) {
        huge = has_huge_number(child);
    }
    return huge;
}

char *read_data(Entry *entry) {
    const cJSON *data = entry_get(entry, "data");
    if (data == NULL) {
        return NULL;
    }
    const char *repeated = json_repeated_member(data, true);
    if (repeated) {
        entry_fault(entry, "\"data\" gives \"%.100s\" twice", repeated);
    }
    if (has_huge_number(data)) {
        entry_fault(entry, "\"data\" holds a number of 10^15 or more; write it as text");
    }
    Buffer text = {0};
    json_print(&text, data);
    if (text.size > DATA_BYTES_MAX) {
        entry_fault(entry, "\"data\" is over %d bytes", DATA_BYTES_MAX);
    }
    return buffer_text(&text);
}

// The item owns them.
static Tags entry_tags(Entry *entry, const char *field) {
    const cJSON *json = entry_get(entry, field);
    TagSet set = {0};
    Problem problem;
    if (json && !tags_from_json(json, field, &set, &problem)) {
        entry_fault(entry, "%s", problem.text);
    }
    if (set.count == 0) {
        return (Tags){0};
    }
    return (Tags){set.count,
                  memcpy(alloc_zeroed(set.count, sizeof(Tag)), set.at, set.count * sizeof(Tag))};
}

static void read_tags(Entry *entry, Item *item) {
    item->tags = entry_tags(entry, "tags");
    item->max_tags = entry_tags(entry, "max_tags");
    const Tag *excess = item_find_excess_tag(item, item->tags);
    if (excess) {
        entry_fault(entry, "the tag \"%s\" starts above its \"max_tags\"", excess->name);
    }
    item->merges_tags = entry_bool(entry, "merges_tags", false);
    entry_names(entry, "breaks_at_zero", TAGS_MAX, TAG_NAME_BYTES_MAX, &item->breaks_at_zero);
    LIST_EACH (i, item->breaks_at_zero) {
        if (!is_tag_name(slice_of(item->breaks_at_zero.at[i]))) {
            entry_fault(entry, "a tag's name must be " TAG_NAME_RULE);
        }
    }
}

static Binds read_binds(Entry *entry) {
    const cJSON *binds = entry_get(entry, "binds");
    Slice when = slice_of(cJSON_GetStringValue(binds));
    if (slice_is(when, "on_pickup")) {
        return BINDS_ON_PICKUP;
    }
    if (slice_is(when, "on_equip")) {
        return BINDS_ON_EQUIP;
    }
    if (binds) {
        entry_fault(entry, "\"binds\" must be \"on_pickup\" or \"on_equip\"");
    }
    return BINDS_NEVER;
}

static void read_use(Entry *entry, Item *item) {
    item->loot = entry_name(entry, "loot", NAME_BYTES_MAX);
    if (item->loot && !json_member(entry->json, "can_use")) {
        cJSON_AddTrueToObject(entry->json, "can_use"); // for clients that know nothing of loot
    }
    item->can_use = entry_bool(entry, "can_use", false);
    item->is_kept_on_use = entry_bool(entry, "kept_on_use", false);
    if (item->loot && (!item->can_use || item->is_kept_on_use) && !entry->parse->is_published) {
        entry_fault(entry, "an item with \"loot\" must be usable, and spent by its use");
    }
}

static void read_fields(Entry *entry, Item *item) {
    item->key = entry_key(entry, NAME_BYTES_MAX);
    entry_names(entry, "was", WORDS_MAX, NAME_BYTES_MAX, &item->former_keys);
    item->id = (uint32_t)entry_int(entry, "id", 0, ITEM_ID_MAX, NO_ID);
    item->name = entry_name(entry, "name", DISPLAY_NAME_BYTES_MAX);
    item->description = entry_prose(entry, "description");
    item->icon = entry_prose(entry, "icon");
    item->type = entry_name(entry, "type", NAME_BYTES_MAX);
    item->equip = entry_name(entry, "equip", SLOT_KEY_BYTES_MAX);
    item->max_stack = (uint32_t)entry_int(entry, "max_stack", 1, COUNT_MAX, 1);
    item->weight = entry_weight(entry, "weight");
    item->size[0] = item->size[1] = 1;
    entry_size(entry, "size", item->size);
    item->use_text = entry_prose(entry, "use_text");
    read_use(entry, item);
    item->can_discard = entry_bool(entry, "can_discard", true);
    item->is_bound = entry_bool(entry, "bound", false);
    item->binds = read_binds(entry);
    item->pile_seconds = entry_int(entry, "pile_seconds", 1, INT32_MAX, USUAL_PILE_SECONDS);
    entry_names(entry, "slot_tags", WORDS_MAX, NAME_BYTES_MAX, &item->slot_tags);
    read_tags(entry, item);
    item->data = read_data(entry);
}

static void note_kind(Parse *parse, char *kind) {
    if (kind && !map_get(&parse->catalog->kinds, slice_of(kind))) {
        map_put(&parse->catalog->kinds, slice_of(kind), kind);
    }
}

static void index_by_id(Catalog *catalog, Item *item) {
    int64_t id = item->id;
    map_put(&catalog->items_by_id, MAP_KEY(id), item);
}

static void claim_id(Entry *entry, Item *item) {
    char id[16];
    snprintf(id, sizeof id, "%" PRIu32, item->id);
    if (item->id != NO_ID && entry_claim(entry, "item id", id)) {
        index_by_id(entry->parse->catalog, item);
    }
}

// They are claimed as keys are, so no other item can have or list one.
static void claim_former_keys(Entry *entry, Item *item) {
    LIST_EACH (i, item->former_keys) {
        const char *former = item->former_keys.at[i];
        if (entry_claim(entry, "item key", former)) {
            map_put(&entry->parse->catalog->items_by_former_key, slice_of(former), item);
        }
    }
}

void read_item(Entry *entry) {
    Catalog *catalog = entry->parse->catalog;
    Item *item = NEW(Item);
    read_fields(entry, item);
    bool has_product = read_spoiling(entry, item);
    UnfinishedItem bag = {.item = item};
    bool is_bag = entry_open_field(entry, "opens", &bag.entry);
    if (is_bag && item->max_stack > 1) {
        entry_fault(entry, "a bag cannot stack");
    }
    if (item->key == NULL || !entry_claim(entry, "item key", item->key)) {
        item_destroy(item);
        return;
    }
    claim_id(entry, item);
    claim_former_keys(entry, item);
    map_put(&catalog->items_by_key, slice_of(item->key), item);
    LIST_ADD(catalog->items, item);
    note_kind(entry->parse, item->type);
    LIST_EACH (i, item->slot_tags) {
        note_kind(entry->parse, item->slot_tags.at[i]);
    }
    if (has_product) {
        LIST_ADD(entry->parse->spoiling, (UnfinishedItem){*entry, item});
    }
    if (is_bag) {
        LIST_ADD(entry->parse->bags, bag);
    }
}

static void number_items(Catalog *catalog) {
    uint32_t next = 1;
    LIST_EACH (i, catalog->items) {
        Item *item = catalog->items.at[i];
        if (item->id == NO_ID) {
            while (catalog_item_by_id(catalog, next)) {
                next++;
            }
            item->id = next;
            index_by_id(catalog, item);
        }
    }
}

void finish_items(Parse *parse) {
    number_items(parse->catalog);
    LIST_EACH (i, parse->bags) {
        UnfinishedItem *bag = &parse->bags.at[i];
        bag->item->opens = NEW(ContainerPlan);
        read_bag(&bag->entry, bag->item->opens);
        entry_close(&bag->entry);
    }
    finish_spoiling(parse);
}
