// An owner's cells, all little-endian. Other modules add their OwnerCells to these.
//   header        revision u64; a chest's slots u16 and public u8, or a player's selected u8; then
//                 the layout's key. For a mailbox: revision u64, its last container's number u64.
//   s/SLOT        a stack: see stack_bytes.h. Any ages follow it: see saved_ages.h.
//   generation    of a player's name, u64, unless that is 0
//   own_name      a player's account or a chest's mark, if there is one
#include "documents/owner.h"

#include "documents/damage.h"
#include "documents/saved_ages.h"
#include "documents/schedule.h"
#include "documents/world.h"

#include <string.h>

#define HEADER_CELL "header"
#define GENERATION_CELL "generation"
#define OWN_NAME_CELL "own_name"
#define SLOT_PREFIX "s/"

static bool read_owner(Engine *engine, Cached *cached, Slice cells);
static void release_owner(Cached *cached);

static const CachedType TYPES[] = {
    [OWNER_PLAYER] = {PLAYER_PREFIX, sizeof(Owner), read_owner, release_owner},
    [OWNER_CHEST] = {CHEST_PREFIX, sizeof(Owner), read_owner, release_owner},
    [OWNER_MAILBOX] = {MAILBOX_PREFIX, sizeof(Owner), read_owner, release_owner},
};

static const CachedType *type_of(OwnerName name) {
    REQUIRE(name.kind >= 0 && (size_t)name.kind < COUNT_OF(TYPES));
    return &TYPES[name.kind];
}

Reason owner_get(Engine *engine, Waiter *waiter, OwnerName name, Owner **owner) {
    Cached *cached = NULL;
    Reason reason = cache_get(engine, waiter, type_of(name), name.name, &cached);
    *owner = (Owner *)cached;
    return reason ? reason : owner_await_catching_up(engine, waiter, *owner);
}

Reason owner_get_unused(Engine *engine, Waiter *waiter, OwnerName name, Owner **owner) {
    if (owner_find(engine, name) == NULL) {
        cache_add_new(engine, type_of(name), name.name);
    }
    return owner_get(engine, waiter, name, owner);
}

Owner *owner_find(const Engine *engine, OwnerName name) {
    return (Owner *)cache_find(engine, type_of(name), name.name);
}

Owner *owner_of(Cached *cached) {
    return cached->type->read == read_owner ? (Owner *)cached : NULL;
}

void owner_key(Buffer *out, OwnerName name) {
    buffer_printf(out, "%s%.*s", type_of(name)->prefix, SLICE_ARGS(name.name));
}

bool owner_of_key(Slice key, OwnerName *name) {
    for (size_t kind = 0; kind < COUNT_OF(TYPES); kind++) {
        if (slice_strip(&key, TYPES[kind].prefix)) {
            *name = (OwnerName){(int64_t)kind, key};
            return is_name(key);
        }
    }
    return false;
}

OwnerKind owner_kind(const Owner *owner) {
    return (OwnerKind)(owner->cached.type - TYPES);
}

OwnerName owner_name(const Owner *owner) {
    return (OwnerName){owner_kind(owner), cached_name(&owner->cached)};
}

const Layout *owner_layout(const Owner *owner, const Catalog *catalog) {
    return catalog_layout_in_force(catalog, owner_kind(owner), slice_of(owner->layout));
}

bool owner_is_damaged(const Engine *engine, OwnerName name) {
    Buffer key = {0};
    owner_key(&key, name);
    bool is_damaged = damage_is_known(engine, buffer_slice(&key));
    buffer_free(&key);
    return is_damaged;
}

void owner_set_inventory(Engine *engine, Owner *owner, Inventory *inventory) {
    inventory_destroy(owner->inventory);
    owner->inventory = inventory;
    if (inventory) {
        inventory->keeper = owner;
        // Above any revision that an earlier owner of this name reached.
        inventory->revision = engine->world->counters.transactions;
    }
}

static void release_owner(Cached *cached) {
    Owner *owner = (Owner *)cached;
    inventory_destroy(owner->inventory);
    attachments_free(&owner->attachments);
}

void owner_erase(Engine *engine, Owner *owner) {
    REQUIRE(!owner->staged.is_listed);
    cache_erase_saved(engine, &owner->cached);
    release_owner(&owner->cached);
    *owner = (Owner){.cached = owner->cached, .schedule.is_wanted = owner->schedule.is_wanted};
}

void owner_save_cell(Engine *engine, Owner *owner, const char *prefix, Cell cell) {
    char name[2 * NAME_BYTES_MAX];
    size_t length = strlen(prefix);
    slice_copy_text(slice_of(prefix), name, sizeof name);
    slice_copy_text(cell.name, name + length, sizeof name - length);
    cell.name = (Slice){(const uint8_t *)name, length + cell.name.size};
    cache_save_cell(engine, &owner->cached, cell);
}

void owner_save_generation(Engine *engine, Owner *player) {
    if (player->generation) {
        uint8_t value[8];
        bytes_set(value, (uint64_t)player->generation, sizeof value);
        cache_save_cell(engine, &player->cached,
                        (Cell){slice_of(GENERATION_CELL), SLICE_OF_ARRAY(value)});
    }
}

void owner_save_own_name(Engine *engine, Owner *owner) {
    cache_save_cell(engine, &owner->cached,
                    (Cell){slice_of(OWN_NAME_CELL), slice_of(owner->inventory->own_name)});
}

void owner_save_header(Engine *engine, Owner *owner) {
    const Inventory *inventory = owner->inventory;
    uint8_t room[128];
    Buffer value = BUFFER_OVER(room);
    buffer_put(&value, (uint64_t)inventory->revision, 8);
    if (owner_kind(owner) == OWNER_MAILBOX) {
        buffer_put(&value, (uint64_t)owner->last_container, 8);
    } else if (owner_kind(owner) == OWNER_CHEST) {
        buffer_put(&value, *owner->layout ? 0 : inventory->containers.at[0]->capacity, 2);
        buffer_put(&value, owner->is_public, 1);
    } else {
        buffer_put(&value, inventory->selected, 1);
    }
    buffer_append(&value, slice_of(owner->layout));
    cache_save_cell(engine, &owner->cached, (Cell){slice_of(HEADER_CELL), buffer_slice(&value)});
    buffer_free(&value);
}

void owner_save_slot(Engine *engine, Owner *owner, SlotRef ref, Stack stack) {
    REQUIRE(!container_is_window(ref.container));
    uint8_t room[256];
    Buffer value = BUFFER_OVER(room);
    if (stack.count) {
        stack_encode(&value, stack);
    }
    if (stack.count && stack_is_perishable(stack)) {
        saved_ages_put(&value, stack);
    }
    char name[SLOT_NAME_BYTES];
    slot_saved_name(ref, name);
    owner_save_cell(engine, owner, SLOT_PREFIX, (Cell){slice_of(name), buffer_slice(&value)});
    buffer_free(&value);
}

void owner_save_whole(Engine *engine, Owner *owner) {
    cache_erase_saved(engine, &owner->cached);
    owner_save_header(engine, owner);
    owner_save_generation(engine, owner);
    if (*owner->inventory->own_name) {
        owner_save_own_name(engine, owner);
    }
    for (Walk walk = walk_over(&CONFIRMED, owner->inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.ref.container)) {
            owner_save_slot(engine, owner, walk.ref, walk.stack);
        }
    }
    FEATURES_EACH (feature, engine->features) {
        for (const OwnerCells *cells = (*feature)->owner_cells; cells && cells->prefix; cells++) {
            cells->save_all(engine, owner);
        }
    }
}

static bool read_mailbox_header(Engine *engine, Owner *mailbox, Reader header) {
    owner_set_inventory(engine, mailbox,
                        inventory_create_chest(cached_name(&mailbox->cached), NULL, 0));
    mailbox->inventory->revision = (int64_t)reader_int(&header, 8);
    mailbox->last_container = (int64_t)reader_int(&header, 8);
    return !header.failed && mailbox->inventory->revision >= 0 && mailbox->last_container >= 0;
}

static bool read_header(Engine *engine, Owner *owner, Reader header) {
    Slice name = cached_name(&owner->cached);
    bool is_chest = owner_kind(owner) == OWNER_CHEST;
    int64_t revision = (int64_t)reader_int(&header, 8);
    uint32_t slots = is_chest ? (uint32_t)reader_int(&header, 2) : 0;
    uint32_t setting = (uint32_t)reader_int(&header, 1);
    if (header.failed || revision < 0 || slots > SLOTS_MAX ||
        (slots ? header.rest.size > 0 : !is_name(header.rest))) {
        return false;
    }
    slice_copy_text(header.rest, owner->layout, sizeof owner->layout);
    const Layout *layout = owner_layout(owner, engine->catalog);
    owner_set_inventory(engine, owner,
                        is_chest ? inventory_create_chest(name, layout, slots)
                                 : inventory_create_player(name, layout));
    owner->inventory->revision = revision;
    owner->inventory->selected = is_chest ? 0 : setting;
    owner->is_public = is_chest && setting;
    return true;
}

bool owner_is_saved_public(Slice cells) {
    Reader header = reader_of(cells_find(cells, HEADER_CELL));
    reader_bytes(&header, 8 + 2);
    return reader_int(&header, 1);
}

static bool read_slot(Engine *engine, Owner *owner, Slice name, Reader value) {
    Stack stack;
    bool is_sound = stack_decode(&value, engine->catalog, &stack) &&
                    saved_ages_read(value.rest, &stack) &&
                    inventory_restore(owner->inventory, name, stack);
    stack_release(stack);
    return is_sound;
}

static bool read_cell(Engine *engine, Owner *owner, Cell cell) {
    if (slice_strip(&cell.name, SLOT_PREFIX)) {
        return read_slot(engine, owner, cell.name, reader_of(cell.value));
    }
    if (slice_is(cell.name, OWN_NAME_CELL) && is_name(cell.value)) {
        slice_copy_text(cell.value, owner->inventory->own_name, sizeof owner->inventory->own_name);
        return true;
    }
    if (slice_is(cell.name, HEADER_CELL) || slice_is(cell.name, GENERATION_CELL)) {
        return true; // read already
    }
    FEATURES_EACH (feature, engine->features) {
        for (const OwnerCells *cells = (*feature)->owner_cells; cells && cells->prefix; cells++) {
            if (slice_strip(&cell.name, cells->prefix)) {
                return cells->read(engine, owner, cell);
            }
        }
    }
    return false;
}

int64_t owner_saved_generation(Slice cells) {
    return cell_number(cells_find(cells, GENERATION_CELL));
}

Slice owner_saved_own_name(Slice cells) {
    return cells_find(cells, OWN_NAME_CELL);
}

bool owner_next_saved_stack(Reader *cells, Slice *stack) {
    for (Cell cell; cell_next(cells, &cell);) {
        if (slice_starts_with(cell.name, SLOT_PREFIX)) {
            *stack = cell.value;
            return true;
        }
    }
    return false;
}

static bool read_owner(Engine *engine, Cached *cached, Slice cells) {
    Owner *owner = (Owner *)cached;
    if (cells.size == 0) {
        return true;
    }
    Reader header = reader_of(cells_find(cells, HEADER_CELL));
    bool is_sound = owner_kind(owner) == OWNER_MAILBOX ? read_mailbox_header(engine, owner, header)
                                                       : read_header(engine, owner, header);
    owner->generation = owner_saved_generation(cells);
    Reader reader = reader_of(cells);
    for (Cell cell; is_sound && cell_next(&reader, &cell);) {
        is_sound = read_cell(engine, owner, cell);
    }
    return is_sound && !reader.failed;
}

Owner *owner_from_cells(Engine *engine, OwnerName name, Slice cells) {
    Cached *cached = cache_add_new(engine, type_of(name), name.name);
    if (!read_owner(engine, cached, cells)) {
        cache_drop(engine, cached);
        return NULL;
    }
    return (Owner *)cached;
}

bool owner_visit_saved(Slice cells, UnitsVisitor *visit, void *context) {
    Reader reader = reader_of(cells);
    bool is_sound = true;
    for (Cell cell; cell_next(&reader, &cell);) {
        is_sound &= !slice_strip(&cell.name, SLOT_PREFIX) ||
                    stack_visit_encoded(cell.value, visit, context);
    }
    return is_sound && !reader.failed;
}

static void pass_over_units(void *context, Slice item, int64_t count) {
    (void)context;
    (void)item;
    (void)count;
}

bool owner_is_saved_soundly(Slice cells) {
    return cells_find(cells, HEADER_CELL).size > 8 &&
           owner_visit_saved(cells, pass_over_units, NULL);
}

static void count_units(void *context, Slice item, int64_t count) {
    StoreJob *job = context;
    job->total += all_keys_have(buffer_slice(&job->input), item) ? count : 0;
}

void owner_count_item(StoreJob *job, Slice key, Slice cells) {
    if (cells.size == 0 || !owner_of_key(key, &(OwnerName){0})) {
        return;
    }
    if (cells_find(cells, HEADER_CELL).size == 0 || !owner_visit_saved(cells, count_units, job)) {
        cell_put(&job->damage, (Cell){key, cells});
    }
}
