// The document "outline/HASH" has the cell `expires` once its catalog is out of use, and the cell
// `entries`, which holds these as cells of its own. Line breaks part the words of their names.
//   item ID, recipe INDEX              the key
//   exchange RECIPE                    a hash of its inputs and outputs
//   combine APPLIED TO                 a hash of what it does
//   layout KIND KEY                    the container that a request means by naming none
//   slot KIND LAYOUT CONTAINER INDEX   a named slot's name
//   width KIND LAYOUT CONTAINER        a grid's width
//   bag ITEM                           the same for a bag
#include "documents/outlines.h"

#include "documents/commits.h"
#include "documents/world.h"

#include <inttypes.h>
#include <xxhash.h>

#define ENTRIES_CELL "entries"

typedef struct {
    char text[UINT8_MAX + 1];
} EntryName;

PRINTF_LIKE(2) static Slice entry_name(EntryName *room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(room->text, sizeof room->text, format, arguments);
    va_end(arguments);
    return slice_of(room->text);
}

#define ENTRY(...) entry_name(&(EntryName){0}, __VA_ARGS__)

static void put_entry(Outline *outline, Slice name, Slice value) {
    if (!map_get(&outline->entries, name)) {
        Buffer *kept = NEW(Buffer);
        buffer_append(kept, value);
        map_put(&outline->entries, name, kept);
    }
}

static Slice get_entry(const Outline *outline, Slice name) {
    const Buffer *value = map_get(&outline->entries, name);
    return value ? buffer_slice(value) : (Slice){0};
}

static void outline_free(void *outline) {
    map_clear(&((Outline *)outline)->entries, buffer_destroy);
}

static const AttachmentType CURRENT_OUTLINE = {sizeof(Outline), outline_free};

const Outline *outline_current(const Engine *engine) {
    const Outline *outline = attachment_find(&engine->attachments, &CURRENT_OUTLINE);
    REQUIRE(outline != NULL);
    return outline;
}

// In any order, they have the same hash.
static uint64_t hash_amounts(const Amounts *amounts) {
    uint64_t sum = 0;
    LIST_EACH (i, *amounts) {
        Slice key = slice_of(amounts->at[i].item->key);
        sum += XXH3_64bits_withSeed(key.data, key.size, (uint64_t)amounts->at[i].count);
    }
    return sum;
}

// 0 for none. It differs from the hash of items that have those names.
static uint64_t hash_kind_amounts(const KindAmounts *amounts) {
    uint64_t sum = 0;
    LIST_EACH (i, *amounts) {
        Slice kind = slice_of(amounts->at[i].kind);
        sum += XXH3_64bits_withSeed(kind.data, kind.size, ~(uint64_t)amounts->at[i].count);
    }
    return sum;
}

static void put_recipe(Outline *outline, const Recipe *recipe) {
    put_entry(outline, ENTRY("recipe\n%" PRIu32, recipe->index), slice_of(recipe->key));
    put_entry(outline, ENTRY("exchange\n%s", recipe->key),
              ENTRY("%" PRIx64 " %" PRIx64,
                    hash_amounts(&recipe->inputs) + hash_kind_amounts(&recipe->any),
                    hash_amounts(&recipe->outputs)));
}

static void put_combine(Outline *outline, const MapEntry *entry) {
    const Item *pair[2];
    memcpy((void *)pair, map_key(entry).data, sizeof pair);
    const Combine *combine = map_value(entry);
    put_entry(outline, ENTRY("combine\n%s\n%s", pair[0]->key, pair[1]->key),
              ENTRY("%" PRIx64 " %d %s %" PRId64 "%s", hash_amounts(&combine->makes),
                    combine->keeps_applied, combine->raises ? combine->raises : "", combine->up_to,
                    combine->is_fresh ? " fresh" : ""));
}

static void put_layout(Outline *outline, OwnerKind kind, const Layout *layout) {
    const char *usual = layout->containers.at[0].key;
    LIST_EACH (i, layout->containers) {
        const ContainerPlan *plan = &layout->containers.at[i];
        usual = strcmp(plan->key, MAIN_CONTAINER) == 0 ? plan->key : usual;
        if (plan->shape == SHAPE_GRID) {
            put_entry(outline, ENTRY("width\n%d\n%s\n%s", kind, layout->key, plan->key),
                      ENTRY("%" PRIu32, plan->grid[0]));
        }
        LIST_EACH (slot, plan->slot_names) {
            put_entry(outline, ENTRY("slot\n%d\n%s\n%s\n%zu", kind, layout->key, plan->key, slot),
                      slice_of(plan->slot_names.at[slot]));
        }
    }
    put_entry(outline, ENTRY("layout\n%d\n%s", kind, layout->key), slice_of(usual));
}

static Outline outline_of(const Catalog *catalog) {
    Outline outline = {0};
    LIST_EACH (i, catalog->items) {
        const Item *item = catalog->items.at[i];
        put_entry(&outline, ENTRY("item\n%" PRIu32, item->id), slice_of(item->key));
        if (item->opens && item->opens->shape == SHAPE_GRID) {
            put_entry(&outline, ENTRY("bag\n%s", item->key),
                      ENTRY("%" PRIu32, item->opens->grid[0]));
        }
    }
    LIST_EACH (i, catalog->recipes) {
        put_recipe(&outline, catalog->recipes.at[i]);
    }
    MAP_EACH (entry, catalog->combines) {
        put_combine(&outline, entry);
    }
    MAP_EACH (entry, catalog->layouts) {
        put_layout(&outline, OWNER_PLAYER, map_value(entry));
    }
    MAP_EACH (entry, catalog->chest_layouts) {
        put_layout(&outline, OWNER_CHEST, map_value(entry));
    }
    return outline;
}

Slice outline_item(const Outline *outline, int64_t id) {
    return get_entry(outline, ENTRY("item\n%" PRId64, id));
}

Slice outline_recipe(const Outline *outline, int64_t index) {
    return get_entry(outline, ENTRY("recipe\n%" PRId64, index));
}

static bool agree(const Outline *a, const Outline *b, Slice name) {
    return slice_equal(get_entry(a, name), get_entry(b, name));
}

bool outlines_agree_on_recipe(const Outline *a, const Outline *b, Slice key) {
    return agree(a, b, ENTRY("exchange\n%.*s", SLICE_ARGS(key)));
}

// A request may name the two in either order.
static void describe_combine(Buffer *out, const Outline *outline, const Item *one,
                             const Item *other) {
    Slice as_named = get_entry(outline, ENTRY("combine\n%s\n%s", one->key, other->key));
    Slice reversed = get_entry(outline, ENTRY("combine\n%s\n%s", other->key, one->key));
    buffer_put(out, as_named.size > 0, 1);
    buffer_append(out, as_named.size ? as_named : reversed);
}

// Frees both.
static bool descriptions_agree(Buffer descriptions[2]) {
    bool are_equal = slice_equal(buffer_slice(&descriptions[0]), buffer_slice(&descriptions[1]));
    buffer_free(&descriptions[0]);
    buffer_free(&descriptions[1]);
    return are_equal;
}

bool outlines_agree_on_combine(const Outline *a, const Outline *b, const Item *one,
                               const Item *other) {
    Buffer descriptions[2] = {0};
    describe_combine(&descriptions[0], a, one, other);
    describe_combine(&descriptions[1], b, one, other);
    return descriptions_agree(descriptions);
}

static Slice usual_container(const Outline *outline, OwnerKind kind, Slice layout) {
    return get_entry(outline, ENTRY("layout\n%d\n%.*s", kind, SLICE_ARGS(layout)));
}

static void describe_slot(Buffer *out, const Outline *outline, const SlotAddress *slot) {
    Slice layout = slot->layout;
    if (slot->kind == OWNER_PLAYER && usual_container(outline, slot->kind, layout).size == 0) {
        layout = slice_of(DEFAULT_LAYOUT);
    }
    Slice container = slot->container;
    if (container.size == 0) {
        Slice usual = usual_container(outline, slot->kind, layout);
        container = usual.size ? usual : slice_of(MAIN_CONTAINER);
    }
    EntryName room;
    entry_name(&room, "%d\n%.*s\n%.*s", slot->kind, SLICE_ARGS(layout), SLICE_ARGS(container));
    buffer_put_sized(out, container, 1);
    buffer_put_sized(out, get_entry(outline, ENTRY("width\n%s", room.text)), 1);
    buffer_put_sized(out, get_entry(outline, ENTRY("slot\n%s\n%" PRId64, room.text, slot->index)),
                     1);
}

bool outlines_agree_on_slot(const Outline *a, const Outline *b, const SlotAddress *slot) {
    if (slot->bag) {
        return agree(a, b, ENTRY("bag\n%s", slot->bag->key));
    }
    Buffer descriptions[2] = {0};
    describe_slot(&descriptions[0], a, slot);
    describe_slot(&descriptions[1], b, slot);
    return descriptions_agree(descriptions);
}

typedef struct {
    Cached cached;
    Outline outline;
} SavedOutline;

static bool read_outline(Engine *engine, Cached *cached, Slice cells) {
    (void)engine;
    Reader entries = reader_of(cells_find(cells, ENTRIES_CELL));
    for (Cell entry; cell_next(&entries, &entry);) {
        entries.failed |= entry.value.size > UINT8_MAX;
        put_entry(&((SavedOutline *)cached)->outline, entry.name, entry.value);
    }
    return !entries.failed;
}

static void release_outline(Cached *cached) {
    outline_free(&((SavedOutline *)cached)->outline);
}

bool outline_is_sound(Slice cells) {
    SavedOutline saved = {0};
    bool is_sound = read_outline(NULL, &saved.cached, cells);
    release_outline(&saved.cached);
    return is_sound;
}

static const CachedType TYPE = {OUTLINE_PREFIX, sizeof(SavedOutline), read_outline,
                                release_outline};

Reason outline_get(Engine *engine, Waiter *waiter, int64_t catalog_hash, const Outline **outline) {
    Cached *cached = NULL;
    Reason reason = cache_get(engine, waiter, &TYPE, ENTRY("%" PRId64, catalog_hash), &cached);
    if (reason) {
        return reason;
    }
    *outline = &((const SavedOutline *)cached)->outline;
    return map_count(&(*outline)->entries) ? REASON_OK : REASON_STALE_CATALOG;
}

void outlines_adopt_catalog(Engine *engine) {
    Patches *patches = commits_patches(engine);
    int64_t *last_hash = &engine->world->counters.catalog;
    if (*last_hash && *last_hash != engine->catalog->hash) {
        patches_set_number(patches, ENTRY(OUTLINE_PREFIX "%" PRId64, *last_hash),
                           slice_of(EXPIRY_CELL),
                           engine->clock.now_ms + engine->settings.session_ms);
    }
    *last_hash = engine->catalog->hash;
    Outline *current = attachment_get(&engine->attachments, &CURRENT_OUTLINE);
    outline_free(current);
    *current = outline_of(engine->catalog);

    // A request may have asked for this outline before there was one.
    SavedOutline *sought = (SavedOutline *)cache_find(engine, &TYPE, ENTRY("%" PRId64, *last_hash));
    if (sought) {
        outline_free(&sought->outline);
        sought->outline = outline_of(engine->catalog);
    }

    EntryName room;
    Slice key = entry_name(&room, OUTLINE_PREFIX "%" PRId64, *last_hash);
    commits_erase(engine, key); // with any expiry from an earlier use of this catalog
    Buffer entries = {0};
    MAP_EACH (entry, current->entries) {
        cell_put(&entries, (Cell){map_key(entry), buffer_slice(map_value(entry))});
    }
    patches_set(patches, key, (Cell){slice_of(ENTRIES_CELL), buffer_slice(&entries)});
    buffer_free(&entries);
}
