// An owner's cells, each a u64:
//   rolls/pTABLE   the rolls of that table by a player's own requests
//   rolls/tTABLE   those by timed crafts
//   rolls/series   which series of draws the counts are of, unless that is 0. For a chest with a
//                  layout, which may roll by itself, it is the transaction that made it.
#include "loot/counts.h"

#include "documents/world.h"

#define COUNTS_PREFIX "rolls/"
#define SERIES_NAME "series"

static void release_counts(void *counts) {
    map_clear(counts, free);
}

// On an owner: from the name of a count's cell, without the prefix, to a counter.
static const AttachmentType COUNTS = {sizeof(Map), release_counts};
// Apart from those, since every furnace has one, and few of them roll.
static const AttachmentType SERIES = {sizeof(uint64_t)};

static void save_number(Engine *engine, Owner *owner, Slice name, uint64_t number) {
    uint8_t value[8];
    bytes_set(value, number, sizeof value);
    owner_save_cell(engine, owner, COUNTS_PREFIX, (Cell){name, SLICE_OF_ARRAY(value)});
}

static uint64_t *number_named(Owner *owner, Slice name) {
    if (slice_is(name, SERIES_NAME)) {
        return attachment_get(&owner->attachments, &SERIES);
    }
    return map_counter(attachment_get(&owner->attachments, &COUNTS), name);
}

static bool read_number(Engine *engine, Owner *owner, Cell cell) {
    (void)engine;
    if (cell.name.size < 2 || !is_name(slice_from(cell.name, 1)) || cell.value.size != 8) {
        return false;
    }
    *number_named(owner, cell.name) = (uint64_t)cell_number(cell.value);
    return true;
}

static void save_all(Engine *engine, Owner *owner) {
    const uint64_t *series = attachment_find(&owner->attachments, &SERIES);
    const Map *counts = attachment_find(&owner->attachments, &COUNTS);
    if (series) {
        save_number(engine, owner, slice_of(SERIES_NAME), *series);
    }
    if (counts == NULL) {
        return;
    }
    MAP_EACH (entry, *counts) {
        save_number(engine, owner, map_key(entry), *(const uint64_t *)map_value(entry));
    }
}

// A backup's counts are older than rolls that have been seen, so a new series begins. It counts
// down from the top, where no transaction's number is.
static void start_afresh(Engine *engine, Owner *owner) {
    *number_named(owner, slice_of(SERIES_NAME)) =
        (uint64_t)(INT64_MAX - engine->world->counters.transactions);
}

const OwnerCells ROLL_COUNT_CELLS[] = {{COUNTS_PREFIX, read_number, save_all, start_afresh}, {0}};

void counts_put_owner(Buffer *out, const Owner *owner) {
    const uint64_t *series = attachment_find(&owner->attachments, &SERIES);
    buffer_put_sized(out, cached_key(&owner->cached), 1);
    buffer_put(out, (uint64_t)owner->generation, 8);
    buffer_put(out, series ? *series : 0, 8);
}

typedef struct {
    char text[1 + NAME_BYTES_MAX + 1];
} CountName;

static Slice name_of(CountName *room, const Request *request, const LootTable *table) {
    ActorRole role = request->actor->role;
    REQUIRE(role == ACTOR_PLAYER || role == ACTOR_SERVER);
    snprintf(room->text, sizeof room->text, "%c%s", role == ACTOR_PLAYER ? 'p' : 't', table->key);
    return slice_of(room->text);
}

// The effect's subject is the table, and its number the new count.
static void keep_count(Request *request, const Effect *effect) {
    CountName room;
    Slice name = name_of(&room, request, effect->subject);
    *number_named(effect->owner, name) = (uint64_t)effect->number;
    save_number(request->engine, effect->owner, name, (uint64_t)effect->number);
}

int64_t counts_take(Request *request, Owner *owner, const LootTable *table, int64_t times) {
    LIST_EACH (i, request->effects) {
        Effect *effect = &request->effects.at[i];
        if (effect->apply == keep_count && effect->owner == owner && effect->subject == table) {
            effect->number += times;
            return effect->number - times;
        }
    }
    const Map *counts = attachment_find(&owner->attachments, &COUNTS);
    const uint64_t *saved =
        counts ? map_get(counts, name_of(&(CountName){0}, request, table)) : NULL;
    int64_t before = saved ? (int64_t)(*saved % (INT64_MAX / 2)) : 0; // damage cannot overflow it
    request_later(request, (Effect){keep_count, owner, .number = before + times, .subject = table});
    return before;
}

void counts_mark_new_chests(Engine *engine, const Committed *committed) {
    (void)committed;
    const Owners *owners = transaction_staged_owners(engine);
    LIST_EACH (i, *owners) {
        Owner *owner = owners->at[i];
        if (owner->staged.is_new && owner_kind(owner) == OWNER_CHEST && *owner->layout) {
            uint64_t series = (uint64_t)engine->world->counters.transactions;
            *number_named(owner, slice_of(SERIES_NAME)) = series;
            save_number(engine, owner, slice_of(SERIES_NAME), series);
        }
    }
}
