// An owner's cells, all little-endian:
//   header        revision u64, and for a chest: slots u16, public u8
//   s/SLOT        count u32, then the item's key
//   session       a player's latest session: id, and the reason u8 why it is over
//   r/PLAYER      a chest's: when the right ends, u64 ms
#include "codec.h"
#include "state.h"

#include <string.h>

#define PLAYER_PREFIX "player/"
#define CHEST_PREFIX "chest/"
#define HEADER_CELL "header"
#define SESSION_CELL "session"
#define SLOT_PREFIX "s/"
#define RIGHT_PREFIX "r/"

static bool read_owner(Core *core, Cached *cached, Slice cells);
static void release_owner(Cached *cached);

static const CachedType TYPES[] = {
    [OWNER_PLAYER] = {PLAYER_PREFIX, sizeof(Owner), read_owner, release_owner},
    [OWNER_CHEST] = {CHEST_PREFIX, sizeof(Owner), read_owner, release_owner},
};

Reason owner_get(Connection *asker, OwnerKind kind, Slice name, Owner **owner) {
    Cached *cached = NULL;
    Reason reason = cache_get(asker, &TYPES[kind], name, &cached);
    *owner = (Owner *)cached;
    return reason;
}

Owner *owner_of(Cached *cached) {
    return cached->type->read == read_owner ? (Owner *)cached : NULL;
}

void owner_set_inventory(Core *core, Owner *owner, Inventory *inventory) {
    inventory_destroy(owner->inventory);
    owner->inventory = inventory;
    if (inventory) {
        inventory->keeper = owner;
        // Above any revision that an earlier owner of this name reached.
        inventory->revision = core->txn_number;
    }
}

static void release_owner(Cached *cached) {
    Owner *owner = (Owner *)cached;
    inventory_destroy(owner->inventory);
    map_clear(&owner->rights, free);
    free(owner->viewers.at);
}

void owner_erase(Core *core, Owner *owner) {
    REQUIRE(owner->connection == NULL && owner->viewers.count == 0);
    batch_erase(core, cached_key(&owner->cached));
    release_owner(&owner->cached);
    *owner = (Owner){.cached = owner->cached};
}

static void save_cell(Core *core, const Owner *owner, const char *prefix, Slice name) {
    char cell_name[SPOT_NAME_BYTES + sizeof SLOT_PREFIX];
    snprintf(cell_name, sizeof cell_name, "%s%.*s", prefix, SLICE_ARGS(name));
    batch_save_cell(core, cached_key(&owner->cached), slice_of(cell_name));
}

void owner_save_header(Core *core, const Owner *owner) {
    buffer_put(&core->cell, (uint64_t)owner->inventory->revision, 8);
    if (owner->inventory->kind == OWNER_CHEST) {
        buffer_put(&core->cell, owner->inventory->containers.at[0]->capacity, 2);
        buffer_put(&core->cell, owner->is_public, 1);
    }
    batch_save_cell(core, cached_key(&owner->cached), slice_of(HEADER_CELL));
}

void owner_save_slot(Core *core, const Owner *owner, Spot spot) {
    Stack stack = spot.container->slots.at[spot.index].stack;
    if (stack.count) {
        buffer_put(&core->cell, stack.count, 4);
        buffer_append(&core->cell, slice_of(stack.item->key));
    }
    char name[SPOT_NAME_BYTES];
    spot_saved_name(spot, name);
    save_cell(core, owner, SLOT_PREFIX, slice_of(name));
}

void owner_save_session(Core *core, const Owner *player) {
    buffer_append(&core->cell, SLICE_OF_ARRAY(player->session));
    buffer_put(&core->cell, player->session_end, 1);
    batch_save_cell(core, cached_key(&player->cached), slice_of(SESSION_CELL));
}

void owner_save_right(Core *core, const Owner *chest, Slice player) {
    const int64_t *ends_at = map_get(&chest->rights, player);
    if (ends_at) {
        buffer_put(&core->cell, (uint64_t)*ends_at, 8);
    }
    save_cell(core, chest, RIGHT_PREFIX, player);
}

static bool read_header(Core *core, Owner *owner, Reader header) {
    Slice name = cached_name(&owner->cached);
    int64_t revision = (int64_t)reader_int(&header, 8);
    if (owner->cached.type == &TYPES[OWNER_CHEST]) {
        uint32_t slots = (uint32_t)reader_int(&header, 2);
        owner->is_public = reader_int(&header, 1);
        header.failed |= slots == 0 || slots > SLOTS_MAX;
        owner_set_inventory(core, owner, inventory_create_chest(name, slots));
    } else {
        const Layout *layout = catalog_layout(core->catalog, slice_of(DEFAULT_LAYOUT));
        owner_set_inventory(core, owner, inventory_create_player(name, layout));
    }
    owner->inventory->revision = revision;
    return !header.failed && revision >= 0;
}

static bool read_slot(Core *core, Owner *owner, Slice name, Reader value) {
    uint64_t count = reader_int(&value, 4);
    Slice key = value.rest;
    if (count == 0 || count > COUNT_MAX || !is_name(key)) {
        return false;
    }
    Stack stack = {catalog_item_or_placeholder(core->catalog, key), (uint32_t)count};
    return inventory_restore(owner->inventory, name, stack);
}

static bool read_cell(Core *core, Owner *owner, Cell cell) {
    Reader value = reader_of(cell.value);
    if (slice_strip(&cell.name, SLOT_PREFIX)) {
        return read_slot(core, owner, cell.name, value);
    }
    if (slice_strip(&cell.name, RIGHT_PREFIX) && cell.name.size <= NAME_BYTES_MAX) {
        int64_t *ends_at = NEW(int64_t);
        *ends_at = (int64_t)reader_int(&value, 8);
        map_put(&owner->rights, cell.name, ends_at);
        return !value.failed;
    }
    if (slice_is(cell.name, SESSION_CELL) && cell.value.size == SESSION_ID_BYTES + 1) {
        memcpy(owner->session, cell.value.data, SESSION_ID_BYTES);
        owner->session_end = cell.value.data[SESSION_ID_BYTES];
        return true;
    }
    return slice_is(cell.name, HEADER_CELL);
}

static bool read_owner(Core *core, Cached *cached, Slice cells) {
    Owner *owner = (Owner *)cached;
    if (cells.size == 0) {
        return true;
    }
    bool is_sound = read_header(core, owner, reader_of(cells_find(cells, HEADER_CELL)));
    Reader reader = reader_of(cells);
    for (Cell cell; is_sound && cell_next(&reader, &cell);) {
        is_sound = read_cell(core, owner, cell);
    }
    return is_sound && !reader.failed;
}

void owner_count_item(StoreJob *job, Slice key, Slice cells) {
    if (!slice_strip(&key, PLAYER_PREFIX) && !slice_strip(&key, CHEST_PREFIX)) {
        return;
    }
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        Reader value = reader_of(cell.value);
        int64_t count = (int64_t)reader_int(&value, 4);
        if (slice_strip(&cell.name, SLOT_PREFIX) &&
            slice_equal(value.rest, buffer_slice(&job->input))) {
            job->total += count;
        }
    }
}

void owner_forget_session(Patches *patches, Slice key, Slice cells) {
    static const uint8_t expired[SESSION_ID_BYTES + 1] = {[SESSION_ID_BYTES] =
                                                              REASON_SESSION_EXPIRED};
    Slice name = key;
    if (cells.size && slice_strip(&name, PLAYER_PREFIX)) {
        patches_set(patches, key, (Cell){slice_of(SESSION_CELL), SLICE_OF_ARRAY(expired)});
    }
}
