// A count is the cell "quota/NAME" of its chest, named as the player's right for that container
// would be. It has when it ends, the units and the generation, each a little-endian u64.
#include "guilds/quota_counts.h"

#include "access/rights.h"

#define COUNT_PREFIX "quota/"

typedef struct {
    Map by_name;
    size_t purge_at; // that many
} Counts;

static void release_counts(void *counts) {
    map_clear(&((Counts *)counts)->by_name, free);
}

static const AttachmentType COUNTS = {sizeof(Counts), release_counts};

static const Map *counts_of(const Owner *chest) {
    static const Map NONE;
    const Counts *counts = attachment_find(&chest->attachments, &COUNTS);
    return counts ? &counts->by_name : &NONE;
}

static Slice name_of(RightName *room, const Owner *player, Slice container) {
    return right_name_in(room, "", cached_name(&player->cached), container);
}

QuotaCount quota_count_find(const Engine *engine, const Owner *chest, const Owner *player,
                            Slice container) {
    const QuotaCount *count =
        map_get(counts_of(chest), name_of(&(RightName){0}, player, container));
    bool is_running =
        count && count->generation == player->generation && engine->clock.now_ms < count->until_ms;
    return is_running ? *count : (QuotaCount){0};
}

static void save_count(Engine *engine, Owner *chest, Slice name) {
    const QuotaCount *count = map_get(counts_of(chest), name);
    Buffer value = {0};
    if (count) {
        buffer_put(&value, (uint64_t)count->until_ms, 8);
        buffer_put(&value, (uint64_t)count->units, 8);
        buffer_put(&value, (uint64_t)count->generation, 8);
    }
    owner_save_cell(engine, chest, COUNT_PREFIX, (Cell){name, buffer_slice(&value)});
    buffer_free(&value);
}

static void remember(Owner *chest, Slice name, QuotaCount count) {
    Counts *counts = attachment_get(&chest->attachments, &COUNTS);
    QuotaCount *kept = map_get(&counts->by_name, name);
    if (kept == NULL) {
        kept = NEW(QuotaCount);
        map_put(&counts->by_name, name, kept);
    }
    *kept = count;
}

static void forget(Engine *engine, Owner *chest, Slice listed) {
    RightName room;
    Slice name = right_name(&room, "", listed); // a copy, since the entry goes
    Counts *counts = attachment_get(&chest->attachments, &COUNTS);
    free(map_remove(&counts->by_name, name));
    save_count(engine, chest, name);
}

// Each time the counts have doubled, so that ended ones neither pile up nor cost much.
static void purge_ended(Engine *engine, Owner *chest) {
    Counts *counts = attachment_get(&chest->attachments, &COUNTS);
    if (map_count(&counts->by_name) < counts->purge_at) {
        return;
    }
    MAP_EACH (entry, counts->by_name) {
        if (((const QuotaCount *)map_value(entry))->until_ms <= engine->clock.now_ms) {
            forget(engine, chest, map_key(entry));
        }
    }
    counts->purge_at = 2 * map_count(&counts->by_name);
}

void quota_count_add(Engine *engine, Owner *chest, const Owner *player, Slice container,
                     int64_t units, int64_t period) {
    REQUIRE(units > 0 && period > 0);
    QuotaCount count = quota_count_find(engine, chest, player, container);
    if (count.units == 0) {
        purge_ended(engine, chest);
        count =
            (QuotaCount){engine->clock.now_ms + period * 1000, .generation = player->generation};
    }
    count.units += units;
    RightName room;
    Slice name = name_of(&room, player, container);
    remember(chest, name, count);
    save_count(engine, chest, name);
}

static QuotaCount take_count(Reader *value) {
    QuotaCount count = {0};
    count.until_ms = cell_number(reader_bytes(value, 8));
    count.units = cell_number(reader_bytes(value, 8));
    count.generation = cell_number(reader_bytes(value, 8));
    return count;
}

bool quota_counts_have_saved(Slice cells, QuotaCountTest *test, const void *context) {
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        if (slice_strip(&cell.name, COUNT_PREFIX) &&
            test(context, right_holder(cell.name),
                 take_count(&(Reader){.rest = cell.value}).generation)) {
            return true;
        }
    }
    return false;
}

void quota_counts_forget_each(Engine *engine, Owner *chest, QuotaCountTest *test,
                              const void *context) {
    MAP_EACH (entry, *counts_of(chest)) {
        const QuotaCount *count = map_value(entry);
        if (test(context, right_holder(map_key(entry)), count->generation)) {
            forget(engine, chest, map_key(entry));
        }
    }
}

void quota_counts_end_saved(Patches *patches, Slice key, Slice cells) {
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        if (slice_starts_with(cell.name, COUNT_PREFIX)) {
            patches_set(patches, key, (Cell){cell.name});
        }
    }
}

static bool read_count(Engine *engine, Owner *chest, Cell cell) {
    (void)engine;
    Reader value = reader_of(cell.value);
    QuotaCount count = take_count(&value);
    if (value.failed || count.units < 1 || count.units > COUNT_MAX ||
        cell.name.size > RIGHT_NAME_BYTES_MAX) {
        return false;
    }
    remember(chest, cell.name, count);
    return true;
}

static void save_all_counts(Engine *engine, Owner *chest) {
    MAP_EACH (entry, *counts_of(chest)) {
        save_count(engine, chest, map_key(entry));
    }
}

static void start_afresh(Engine *engine, Owner *chest) {
    (void)engine;
    release_counts(attachment_get(&chest->attachments, &COUNTS));
}

const OwnerCells QUOTA_COUNT_CELLS[] = {{COUNT_PREFIX, read_count, save_all_counts, start_afresh},
                                        {0}};
