// A right is the cell "r/NAME" of its owner, little-endian: when it ends, u64; with the top bit of
// that set, the generation, u64; with the top bit of that set, the withheld verbs u8, the quota u32
// and the period u32; then the name of any game session that it ends with.
#include "access/rights.h"

#include "documents/world.h"

#include <string.h>

#define RIGHT_PREFIX "r/"
#define HAS_GENERATION (UINT64_C(1) << 63)
#define HAS_TERMS (UINT64_C(1) << 63)

typedef struct {
    Map by_name;
    SortedNames names;
    size_t purge_at; // that many
} Rights;

// What a right's cell has before the name of its session.
typedef struct {
    int64_t ends_at_ms;
    int64_t generation;
    Terms terms;
} SavedRight;

static void release_rights(void *rights) {
    map_clear(&((Rights *)rights)->by_name, free);
    sorted_names_clear(&((Rights *)rights)->names);
}

static const AttachmentType RIGHTS = {sizeof(Rights), release_rights};

static bool is_session_name(Slice name) {
    return name.size > SESSION_ID_BYTES;
}

const WorldList GAME_SESSIONS_LIST = {'g', is_session_name};

Slice right_name(RightName *room, const char *kind, Slice key) {
    snprintf(room->text, sizeof room->text, "%s%.*s", kind, SLICE_ARGS(key));
    return slice_of(room->text);
}

Slice right_name_in(RightName *room, const char *kind, Slice key, Slice container) {
    if (container.size == 0) {
        return right_name(room, kind, key);
    }
    snprintf(room->text, sizeof room->text, "%s%.*s" CONTAINER_MARK "%.*s", kind, SLICE_ARGS(key),
             SLICE_ARGS(container));
    return slice_of(room->text);
}

Slice right_holder(Slice name) {
    const uint8_t *mark = name.size ? memchr(name.data, *CONTAINER_MARK, name.size) : NULL;
    return mark ? (Slice){name.data, (size_t)(mark - name.data)} : name;
}

Slice right_container(Slice name) {
    size_t holder = right_holder(name).size;
    return holder < name.size ? slice_from(name, holder + 1) : (Slice){0};
}

bool right_is_for(const Right *right, const Owner *player) {
    return right->generation == player->generation;
}

const Map *rights_of(const Owner *owner) {
    static const Map NONE;
    const Rights *rights = attachment_find(&owner->attachments, &RIGHTS);
    return rights ? &rights->by_name : &NONE;
}

const SortedName *rights_from(const Owner *owner, Slice name) {
    const Rights *rights = attachment_find(&owner->attachments, &RIGHTS);
    return rights ? sorted_names_from(&rights->names, name) : NULL;
}

const SortedName *rights_after(const Owner *owner, Slice holder) {
    // A space is above both marks, and is the least that a longer name can go on with.
    RightName room;
    snprintf(room.text, sizeof room.text, "%.*s ", SLICE_ARGS(holder));
    return rights_from(owner, slice_of(room.text));
}

const Right *right_find(const Owner *owner, Slice name) {
    return map_get(rights_of(owner), name);
}

int64_t right_ends_at(const Engine *engine, const Owner *owner, Slice name) {
    const Right *right = right_find(owner, name);
    if (right == NULL) {
        return 0;
    }
    if (right->session_size == 0) {
        return right->ends_at_ms;
    }
    int64_t with_session =
        world_get(engine, &GAME_SESSIONS_LIST, (Slice){right->session, right->session_size});
    return MIN_OF(right->ends_at_ms, with_session);
}

bool right_is_held(const Engine *engine, const Owner *owner, Slice name) {
    return engine->clock.now_ms < right_ends_at(engine, owner, name);
}

static void put_right(Buffer *value, const Right *right) {
    bool has_terms = !terms_are_plain(right->terms);
    bool has_generation = right->generation || has_terms;
    buffer_put(value, (uint64_t)right->ends_at_ms | (has_generation ? HAS_GENERATION : 0), 8);
    if (has_generation) {
        buffer_put(value, (uint64_t)right->generation | (has_terms ? HAS_TERMS : 0), 8);
    }
    if (has_terms) {
        buffer_put(value, right->terms.withheld, 1);
        buffer_put(value, (uint64_t)right->terms.quota, 4);
        buffer_put(value, (uint64_t)right->terms.period, 4);
    }
    buffer_append(value, (Slice){right->session, right->session_size});
}

static void save_right(Engine *engine, Owner *owner, Slice name) {
    const Right *right = right_find(owner, name);
    Buffer value = {0};
    if (right) {
        put_right(&value, right);
    }
    owner_save_cell(engine, owner, RIGHT_PREFIX, (Cell){name, buffer_slice(&value)});
    buffer_free(&value);
}

static void forget(Owner *owner, Slice name) {
    Rights *rights = attachment_get(&owner->attachments, &RIGHTS);
    if (map_get(&rights->by_name, name)) {
        sorted_names_remove(&rights->names, name);
        free(map_remove(&rights->by_name, name));
    }
}

static void remember(Owner *owner, Slice name, SavedRight saved, Slice session) {
    Right *right = alloc_zeroed(1, sizeof *right + session.size);
    *right = (Right){saved.ends_at_ms, saved.generation, saved.terms, session.size};
    if (session.size) {
        memcpy(right->session, session.data, session.size);
    }
    forget(owner, name);
    Rights *rights = attachment_get(&owner->attachments, &RIGHTS);
    map_put(&rights->by_name, name, right);
    sorted_names_add(&rights->names, name);
}

void right_grant(Engine *engine, Owner *owner, Slice name, Grant grant) {
    REQUIRE(owner->inventory != NULL && grant.seconds >= 0);
    int64_t ends_at_ms = grant.seconds ? engine->clock.now_ms + grant.seconds * 1000 : INT64_MAX;
    remember(owner, name, (SavedRight){ends_at_ms, grant.generation, grant.terms}, grant.session);
    save_right(engine, owner, name);
}

void right_revoke(Engine *engine, Owner *owner, Slice name) {
    forget(owner, name);
    save_right(engine, owner, name);
}

static void purge_ended(Engine *engine, Owner *owner) {
    MAP_EACH (entry, *rights_of(owner)) {
        if (!right_is_held(engine, owner, map_key(entry))) {
            // A copy of the name, since the entry goes.
            right_revoke(engine, owner, right_name(&(RightName){0}, "", map_key(entry)));
        }
    }
}

bool rights_have_room(Engine *engine, Owner *owner, Slice name, size_t pending) {
    Rights *rights = attachment_get(&owner->attachments, &RIGHTS);
    size_t most = owner_kind(owner) == OWNER_CHEST ? RIGHTS_MAX : PLAYER_RIGHTS_MAX;
    // Each time the rights have doubled, so that ended ones neither pile up nor cost much.
    if (map_count(&rights->by_name) + pending >= MIN_OF(rights->purge_at, most)) {
        purge_ended(engine, owner);
        rights->purge_at = 2 * map_count(&rights->by_name);
    }
    return right_find(owner, name) || map_count(&rights->by_name) + pending < most;
}

void rights_end_timed(Patches *patches, Slice key, Slice cells) {
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        if (slice_starts_with(cell.name, RIGHT_PREFIX) && cell_number(cell.value) != INT64_MAX) {
            patches_set(patches, key, (Cell){cell.name});
        }
    }
}

static SavedRight take_right(Reader *value) {
    uint64_t end = reader_int(value, 8);
    uint64_t generation = end & HAS_GENERATION ? reader_int(value, 8) : 0;
    SavedRight right = {(int64_t)(end & ~HAS_GENERATION), (int64_t)(generation & ~HAS_TERMS)};
    if (generation & HAS_TERMS) {
        right.terms.withheld = (unsigned)reader_int(value, 1);
        right.terms.quota = (int64_t)reader_int(value, 4);
        right.terms.period = (int64_t)reader_int(value, 4);
    }
    return right;
}

bool rights_next_saved(Reader *cells, Slice *name, int64_t *generation) {
    for (Cell cell; cell_next(cells, &cell);) {
        if (slice_strip(&cell.name, RIGHT_PREFIX)) {
            *name = right_holder(cell.name);
            *generation = take_right(&(Reader){.rest = cell.value}).generation;
            return true;
        }
    }
    return false;
}

static bool read_right(Engine *engine, Owner *owner, Cell cell) {
    (void)engine;
    Reader value = reader_of(cell.value);
    SavedRight right = take_right(&value);
    bool are_terms_sound = right.terms.quota <= COUNT_MAX && right.terms.period <= INT32_MAX &&
                           (right.terms.quota > 0) == (right.terms.period > 0);
    if (value.failed || !are_terms_sound || right_holder(cell.name).size > NAME_BYTES_MAX ||
        right_container(cell.name).size > SLOT_KEY_BYTES_MAX) {
        return false;
    }
    remember(owner, cell.name, right, value.rest);
    return true;
}

static void save_all_rights(Engine *engine, Owner *owner) {
    MAP_EACH (entry, *rights_of(owner)) {
        save_right(engine, owner, map_key(entry));
    }
}

// Any right that a backup knows may have been taken away since.
static void start_afresh(Engine *engine, Owner *owner) {
    (void)engine;
    release_rights(attachment_get(&owner->attachments, &RIGHTS));
}

const Feature ACCESS_LAYER = {
    .owner_cells =
        (const OwnerCells[]){{RIGHT_PREFIX, read_right, save_all_rights, start_afresh}, {0}},
    .lists = (const WorldList *const[]){&GAME_SESSIONS_LIST, NULL},
};
