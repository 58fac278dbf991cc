#include "documents/former_items.h"

#include <string.h>

typedef struct {
    Slice from;
    Slice to;
} Renaming;

static Renaming renaming_of(Slice name) {
    const uint8_t *line_break = name.size ? memchr(name.data, '\n', name.size) : NULL;
    if (line_break == NULL) {
        return (Renaming){0};
    }
    Slice from = {name.data, (size_t)(line_break - name.data)};
    return (Renaming){from, slice_from(name, from.size + 1)};
}

static bool is_renaming(Slice name) {
    return is_name(renaming_of(name).from) && is_name(renaming_of(name).to);
}

// Its names are the old key and the new, with a line break between. In both lists, every number
// is 1.
const WorldList RENAMINGS_LIST = {'r', is_renaming};
const WorldList BOUND_ITEMS_LIST = {'b', is_name};

Slice key_groups_find(const KeyGroups *groups, Slice key) {
    for (const char *next; (next = map_get(&groups->next_keys, key));) {
        key = slice_of(next);
    }
    return key;
}

void key_groups_add_world(KeyGroups *groups, const World *world) {
    MAP_EACH (entry, *world_list(world, &RENAMINGS_LIST)) {
        Slice from = key_groups_find(groups, renaming_of(map_key(entry)).from);
        Slice to = key_groups_find(groups, renaming_of(map_key(entry)).to);
        if (is_renaming(map_key(entry)) && !slice_equal(from, to)) {
            map_put(&groups->next_keys, from, slice_alloc_text(to));
        }
    }
}

void key_groups_free(KeyGroups *groups) {
    map_clear(&groups->next_keys, free);
}

// The catalog's items in one group of keys.
typedef struct {
    const Item *item;  // NULL if it has none
    const Item *other; // NULL unless it has several
} Heirs;

static void note_heir(Map *heirs, Slice group, const Item *item) {
    Heirs *found = map_get(heirs, group);
    if (found == NULL) {
        found = NEW(Heirs);
        map_put(heirs, group, found);
    }
    if (item == NULL || item->is_placeholder || item == found->item) {
        return;
    }
    if (found->item) {
        found->other = item;
    } else {
        found->item = item;
    }
}

// A group with one item in the catalog is that item, whichever way it was renamed. One with none is
// a single placeholder.
static void follow_group(Catalog *catalog, const Map *heirs, Slice group, Slice key) {
    const Heirs *found = map_get(heirs, group);
    if (found->other == NULL) {
        catalog_add_former_key(catalog, key, found->item ? slice_of(found->item->key) : group);
    }
}

static void recall_renamings(const World *world, Catalog *catalog, Faults *faults) {
    KeyGroups groups = {0};
    Map heirs = {0};
    key_groups_add_world(&groups, world);
    MAP_EACH (entry, groups.next_keys) {
        Slice group = key_groups_find(&groups, map_key(entry));
        note_heir(&heirs, group, catalog_item_by_any_key(catalog, group));
        note_heir(&heirs, group, catalog_item_by_any_key(catalog, map_key(entry)));
    }
    MAP_EACH (entry, groups.next_keys) {
        Slice group = key_groups_find(&groups, map_key(entry));
        follow_group(catalog, &heirs, group, group);
        follow_group(catalog, &heirs, group, map_key(entry));
    }
    MAP_EACH (entry, heirs) {
        const Heirs *found = map_value(entry);
        if (found->other) {
            faults_add_error(faults,
                             "\"%s\" and \"%s\" cannot both be items: a renaming has joined their "
                             "keys, so saved stacks of one would become the other. Give the new "
                             "item a key that has never been used, without \"was\"",
                             found->item->key, found->other->key);
        }
    }
    map_clear(&heirs, free);
    key_groups_free(&groups);
}

bool former_items_recall(const World *world, Catalog *catalog, Faults *faults) {
    size_t errors_before = faults->errors;
    recall_renamings(world, catalog, faults);
    MAP_EACH (entry, *world_list(world, &BOUND_ITEMS_LIST)) {
        catalog_bind_placeholder(catalog, map_key(entry), true);
    }
    return faults->errors == errors_before;
}

StoreJob *former_items_scan_worlds(void) {
    StoreJob *scan = NEW(StoreJob);
    *scan = (StoreJob){JOB_SCAN, .visit = world_keep_cells};
    world_choose_list(&scan->range, &RENAMINGS_LIST);
    return scan;
}

void former_items_learn(World *world, const StoreJob *scan) {
    Reader cells = reader_of(buffer_slice(&scan->cells));
    Slice name;
    int64_t number;
    while (world_next_saved(&cells, &RENAMINGS_LIST, &name, &number)) {
        if (is_renaming(name)) {
            world_remember(world, &RENAMINGS_LIST, name, 1);
        }
    }
}

typedef struct {
    char text[2 * NAME_BYTES_MAX + 2];
} RenamingName;

static Slice name_of(RenamingName *room, const MapEntry *former_key) {
    snprintf(room->text, sizeof room->text, "%.*s\n%s", SLICE_ARGS(map_key(former_key)),
             ((const Item *)map_value(former_key))->key);
    return slice_of(room->text);
}

void former_items_remember_renamings(World *world, const Catalog *catalog) {
    MAP_EACH (entry, catalog->items_by_former_key) {
        world_remember(world, &RENAMINGS_LIST, name_of(&(RenamingName){0}, entry), 1);
    }
}

static void set_bound(Engine *engine, Slice key, bool is_bound) {
    if ((world_get(engine, &BOUND_ITEMS_LIST, key) > 0) != is_bound) {
        world_set(engine, &BOUND_ITEMS_LIST, key, is_bound ? 1 : -1);
    }
}

void former_items_remember(Engine *engine) {
    const Catalog *catalog = engine->catalog;
    LIST_EACH (i, catalog->items) {
        const Item *item = catalog->items.at[i];
        set_bound(engine, slice_of(item->key), item->is_bound);
    }
    MAP_EACH (entry, catalog->items_by_former_key) {
        const Item *item = map_value(entry);
        // Even one that is in memory, since it may have been learnt from another world.
        world_set(engine, &RENAMINGS_LIST, name_of(&(RenamingName){0}, entry), 1);
        if (!item->is_placeholder) {
            set_bound(engine, map_key(entry), false);
        }
    }
}
