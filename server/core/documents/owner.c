// An owner's cells, all little-endian:
//   header        revision u64; a chest's slots u16 and public u8, or a player's selected u8; then
//                 the layout's key. For a mailbox: revision u64, its last letter's number u64.
//   s/SLOT        a stack: see stack_bytes.h
//   session       a player's latest session: id, and the reason u8 why it is over
//   generation    of a player's name, u64
//   r/NAME        when a right ends, u64; with the top bit of that set, the generation of the name,
//                 u64; then the name of any game session that it ends with
//   w/KEY         a world's number u16, and a generation u64: there, this player is shown the owner
//                 with that key
//   l/NUMBER      a mailbox's letter, as its section, and its sender's generation u64. The
//                 number has 19 digits, to sort by.
// A generation of 0 is left out.
#include "state.h"

#include <inttypes.h>
#include <string.h>

#define HEADER_CELL "header"
#define SESSION_CELL "session"
#define GENERATION_CELL "generation"
#define SLOT_PREFIX "s/"
#define RIGHT_PREFIX "r/"
#define SHOWN_PREFIX "w/"
#define LETTER_PREFIX "l/"

#define HAS_GENERATION (UINT64_C(1) << 63)

static bool read_owner(Core *core, Cached *cached, Slice cells);
static void release_owner(Cached *cached);

static const CachedType TYPES[] = {
    [OWNER_PLAYER] = {PLAYER_PREFIX, sizeof(Owner), read_owner, release_owner},
    [OWNER_CHEST] = {CHEST_PREFIX, sizeof(Owner), read_owner, release_owner},
    [OWNER_MAILBOX] = {"mailbox/", sizeof(Owner), read_owner, release_owner},
};

Reason owner_get(Core *core, Connection *asker, OwnerKind kind, Slice name, Owner **owner) {
    Cached *cached = NULL;
    Reason reason = cache_get(core, asker, &TYPES[kind], name, &cached);
    *owner = (Owner *)cached;
    return reason;
}

Reason owner_get_unused(Connection *asker, OwnerKind kind, Slice name, Owner **owner) {
    if (cache_find(asker->core, &TYPES[kind], name) == NULL) {
        cache_create(asker->core, &TYPES[kind], name);
    }
    return owner_get(asker->core, asker, kind, name, owner);
}

Reason owner_get_by_key(Connection *asker, Slice key, Owner **owner) {
    OwnerName name;
    REQUIRE(owner_of_key(key, &name));
    return owner_get(asker->core, asker, (OwnerKind)name.kind, name.name, owner);
}

Owner *owner_find(const Core *core, OwnerName name) {
    return (Owner *)cache_find(core, &TYPES[name.kind], name.name);
}

void owner_key(Buffer *out, OwnerName name) {
    buffer_printf(out, "%s%.*s", TYPES[name.kind].prefix, SLICE_ARGS(name.name));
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

Owner *owner_of(Cached *cached) {
    return cached->type->read == read_owner ? (Owner *)cached : NULL;
}

void owner_set_inventory(Core *core, Owner *owner, Inventory *inventory) {
    inventory_destroy(owner->inventory);
    owner->inventory = inventory;
    if (inventory) {
        inventory->keeper = owner;
        // Above any revision that an earlier owner of this name reached.
        inventory->revision = core->world.counters.transactions;
    }
}

static void release_owner(Cached *cached) {
    Owner *owner = (Owner *)cached;
    inventory_destroy(owner->inventory);
    map_clear(&owner->rights, free);
    map_clear(&owner->shown, free);
    free(owner->watchers.at);
    free(owner->followers.at);
    free(owner->recent);
    free(owner->viewers.at);
    LIST_EACH (i, owner->letters) {
        buffer_free(&owner->letters.at[i].section);
    }
    free(owner->letters.at);
}

void owner_erase(Core *core, Owner *owner) {
    REQUIRE(owner->connection == NULL && owner->viewers.count == 0 && owner->watchers.count == 0);
    group_erase_cached(core, &owner->cached);
    release_owner(&owner->cached);
    *owner = (Owner){.cached = owner->cached};
}

Right *owner_set_right(Owner *owner, Slice name, int64_t ends_at_ms, Slice session) {
    Right *right = alloc_zeroed(1, sizeof *right + session.size);
    right->ends_at_ms = ends_at_ms;
    right->session_size = session.size;
    if (session.size) {
        memcpy(right->session, session.data, session.size);
    }
    free(map_remove(&owner->rights, name));
    map_put(&owner->rights, name, right);
    return right;
}

static void save_cell(Core *core, Owner *owner, const char *prefix, Slice name) {
    char cell_name[2 * NAME_BYTES_MAX];
    size_t length = strlen(prefix);
    slice_copy_text(slice_of(prefix), cell_name, sizeof cell_name);
    slice_copy_text(name, cell_name + length, sizeof cell_name - length);
    group_save_cell_of(core, &owner->cached, slice_of(cell_name));
}

static void put_generation(Core *core, int64_t generation) {
    if (generation) {
        buffer_put(&core->cell, (uint64_t)generation, 8);
    }
}

void owner_save_generation(Core *core, Owner *player) {
    if (player->generation) {
        put_generation(core, player->generation);
        group_save_cell_of(core, &player->cached, slice_of(GENERATION_CELL));
    }
}

void owner_save_header(Core *core, Owner *owner) {
    buffer_put(&core->cell, (uint64_t)owner->inventory->revision, 8);
    if (owner_kind(owner) == OWNER_MAILBOX) {
        buffer_put(&core->cell, (uint64_t)owner->last_letter, 8);
    } else if (owner_kind(owner) == OWNER_CHEST) {
        buffer_put(&core->cell, *owner->layout ? 0 : owner->inventory->containers.at[0]->capacity,
                   2);
        buffer_put(&core->cell, owner->is_public, 1);
    } else {
        buffer_put(&core->cell, owner->inventory->selected, 1);
    }
    buffer_append(&core->cell, slice_of(owner->layout));
    group_save_cell_of(core, &owner->cached, slice_of(HEADER_CELL));
}

void owner_save_slot(Core *core, Owner *owner, Spot spot, Stack stack) {
    if (stack.count) {
        stack_encode(&core->cell, stack);
    }
    char name[SPOT_NAME_BYTES];
    spot_saved_name(spot, name);
    save_cell(core, owner, SLOT_PREFIX, slice_of(name));
}

void owner_save_session(Core *core, Owner *player) {
    buffer_append(&core->cell, SLICE_OF_ARRAY(player->session));
    buffer_put(&core->cell, player->session_end, 1);
    group_save_cell_of(core, &player->cached, slice_of(SESSION_CELL));
}

void owner_save_right(Core *core, Owner *owner, Slice name) {
    const Right *right = map_get(&owner->rights, name);
    if (right) {
        buffer_put(&core->cell,
                   (uint64_t)right->ends_at_ms | (right->generation ? HAS_GENERATION : 0), 8);
        put_generation(core, right->generation);
        buffer_append(&core->cell, (Slice){right->session, right->session_size});
    }
    save_cell(core, owner, RIGHT_PREFIX, name);
}

void owner_save_shown(Core *core, Owner *player, Slice key) {
    const int64_t *generation = map_get(&player->shown, key);
    if (generation) {
        buffer_put(&core->cell, (uint64_t)core->settings.world_number, 2);
        put_generation(core, *generation);
    }
    save_cell(core, player, SHOWN_PREFIX, key);
}

void owner_save_letter(Core *core, Owner *mailbox, Letter letter) {
    char name[24];
    snprintf(name, sizeof name, "%019" PRId64, letter.number);
    buffer_append(&core->cell, buffer_slice(&letter.section));
    put_generation(core, letter.section.size ? letter.sender_generation : 0);
    save_cell(core, mailbox, LETTER_PREFIX, slice_of(name));
}

void owner_save_whole(Core *core, Owner *owner) {
    group_erase_cached(core, &owner->cached);
    owner_save_header(core, owner);
    for (Walk walk = walk_over(&CONFIRMED, owner->inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.spot.container)) {
            owner_save_slot(core, owner, walk.spot, walk.stack);
        }
    }
    MAP_EACH (entry, owner->rights) {
        owner_save_right(core, owner, map_key(entry));
    }
    MAP_EACH (entry, owner->shown) {
        owner_save_shown(core, owner, map_key(entry));
    }
    LIST_EACH (i, owner->letters) {
        owner_save_letter(core, owner, owner->letters.at[i]);
    }
    if (owner_kind(owner) == OWNER_PLAYER) {
        owner_save_session(core, owner);
        owner_save_generation(core, owner);
    }
}

static bool read_mailbox_header(Core *core, Owner *mailbox, Reader header) {
    owner_set_inventory(core, mailbox,
                        inventory_create_chest(cached_name(&mailbox->cached), NULL, 0));
    mailbox->inventory->revision = (int64_t)reader_int(&header, 8);
    mailbox->last_letter = (int64_t)reader_int(&header, 8);
    return !header.failed && mailbox->inventory->revision >= 0 && mailbox->last_letter >= 0;
}

static bool read_letter(Owner *mailbox, Slice value) {
    Section section;
    Reader reader = reader_of(value);
    if (wire_get(&reader, &section) || section.type != SECTION_LETTER) {
        return false;
    }
    Letter letter = {section.letter.number, .sender_generation = cell_number(reader.rest)};
    buffer_append(&letter.section, (Slice){value.data, value.size - reader.rest.size});
    LIST_ADD(mailbox->letters, letter);
    return true;
}

static bool read_header(Core *core, Owner *owner, Reader header) {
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
    const Layout *layout = owner_layout(owner, core->catalog);
    owner_set_inventory(core, owner,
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

static bool read_slot(Core *core, Owner *owner, Slice name, Reader value) {
    Stack stack;
    bool is_sound = stack_decode(&value, core->catalog, &stack) &&
                    inventory_restore(owner->inventory, name, stack);
    stack_release(stack);
    return is_sound;
}

static bool read_cell(Core *core, Owner *owner, Cell cell) {
    Reader value = reader_of(cell.value);
    if (slice_strip(&cell.name, SLOT_PREFIX)) {
        return read_slot(core, owner, cell.name, value);
    }
    if (slice_strip(&cell.name, RIGHT_PREFIX) && cell.name.size <= NAME_BYTES_MAX) {
        uint64_t end = reader_int(&value, 8);
        int64_t generation = end & HAS_GENERATION ? cell_number(reader_bytes(&value, 8)) : 0;
        Right *right =
            owner_set_right(owner, cell.name, (int64_t)(end & ~HAS_GENERATION), value.rest);
        right->generation = generation;
        return !value.failed;
    }
    if (slice_strip(&cell.name, SHOWN_PREFIX) && owner_of_key(cell.name, &(OwnerName){0})) {
        if ((int64_t)reader_int(&value, 2) == core->settings.world_number) {
            *map_counter(&owner->shown, cell.name) = (uint64_t)cell_number(value.rest);
        }
        return map_count(&owner->shown) <= WATCHED_MAX;
    }
    if (slice_strip(&cell.name, LETTER_PREFIX)) {
        return read_letter(owner, cell.value);
    }
    return slice_is(cell.name, HEADER_CELL) || slice_is(cell.name, GENERATION_CELL) ||
           (slice_is(cell.name, SESSION_CELL) && cell.value.size == SESSION_ID_BYTES + 1);
}

void owner_read_session(Owner *player, Slice cells) {
    Slice session = cells_find(cells, SESSION_CELL);
    if (session.size == SESSION_ID_BYTES + 1) {
        memcpy(player->session, session.data, SESSION_ID_BYTES);
        player->session_end = session.data[SESSION_ID_BYTES];
    }
}

int64_t owner_saved_generation(Slice cells) {
    return cell_number(cells_find(cells, GENERATION_CELL));
}

static bool read_owner(Core *core, Cached *cached, Slice cells) {
    Owner *owner = (Owner *)cached;
    if (cells.size == 0) {
        return true;
    }
    bool is_sound = (owner_kind(owner) == OWNER_MAILBOX ? read_mailbox_header : read_header)(
        core, owner, reader_of(cells_find(cells, HEADER_CELL)));
    owner_read_session(owner, cells);
    owner->generation = owner_saved_generation(cells);
    Reader reader = reader_of(cells);
    for (Cell cell; is_sound && cell_next(&reader, &cell);) {
        is_sound = read_cell(core, owner, cell);
    }
    return is_sound && !reader.failed;
}

Owner *owner_from_cells(Core *core, OwnerName name, Slice cells) {
    Cached *cached = cache_create(core, &TYPES[name.kind], name.name);
    if (!read_owner(core, cached, cells)) {
        cache_drop(core, cached);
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
    job->total += slice_equal(item, buffer_slice(&job->input)) ? count : 0;
}

void owner_count_item(StoreJob *job, Slice key, Slice cells) {
    if (cells.size == 0 || !owner_of_key(key, &(OwnerName){0})) {
        return;
    }
    if (cells_find(cells, HEADER_CELL).size == 0 || !owner_visit_saved(cells, count_units, job)) {
        cell_put(&job->damage, (Cell){key, cells});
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

void owner_end_timed_rights(Patches *patches, Slice key, Slice cells) {
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        uint64_t end = reader_int(&(Reader){.rest = cell.value}, 8) & ~HAS_GENERATION;
        if (slice_starts_with(cell.name, RIGHT_PREFIX) && end != INT64_MAX) {
            patches_set(patches, key, (Cell){cell.name});
        }
    }
}
