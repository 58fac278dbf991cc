// The world's cells, all little-endian:
//   counters      the fields of Counters, each u64
//   PREFIX/NAME   an entry of one of the lists, u64
#include "state.h"

#define COUNTERS_CELL "counters"

static const char *const PREFIXES[WORLD_LISTS] = {
    [WORLD_CONSUMERS] = "c/",     [WORLD_PILES] = "p/",  [WORLD_KEY_DAYS] = "k/",
    [WORLD_GAME_SESSIONS] = "g/", [WORLD_STOCKS] = "s/", [WORLD_MADE] = "m/",
    [WORLD_DESTROYED] = "d/"};

static int64_t read_number(Reader *reader) {
    uint64_t number = reader_int(reader, 8);
    reader->failed |= number > INT64_MAX;
    return (int64_t)number;
}

static void remember(Map *map, Slice name, int64_t number) {
    int64_t *kept = map_get(map, name);
    if (kept == NULL) {
        kept = NEW(int64_t);
        map_put(map, name, kept);
    }
    *kept = number;
}

bool world_read(World *world, Slice cells) {
    Reader value = reader_of(cells_find(cells, COUNTERS_CELL));
    Counters *counters = &world->counters;
    counters->transactions = read_number(&value);
    counters->serials = read_number(&value);
    counters->events = read_number(&value);
    counters->deleted_events = read_number(&value);
    counters->piles = read_number(&value);
    counters->records = read_number(&value);
    counters->record_bytes = read_number(&value);
    Reader reader = reader_of(cells);
    for (Cell cell; !value.failed && cell_next(&reader, &cell);) {
        WorldList list = 0;
        while (list < WORLD_LISTS && !slice_strip(&cell.name, PREFIXES[list])) {
            list++;
        }
        if (list < WORLD_LISTS) {
            value = reader_of(cell.value);
            value.failed = list == WORLD_GAME_SESSIONS ? cell.name.size <= SESSION_ID_BYTES
                                                       : list < WORLD_STOCKS && !is_name(cell.name);
            remember(&world->lists[list], cell.name, read_number(&value));
        }
    }
    return cells.size == 0 || (!value.failed && !reader.failed);
}

void world_free(World *world) {
    for (size_t i = 0; i < WORLD_LISTS; i++) {
        map_clear(&world->lists[i], free);
    }
}

void world_start_counters(Core *core) {
    enum { RANGE_BITS = 42 };
    Counters *counters = &core->world.counters;
    int64_t start = (core->settings.world_number - 1) << RANGE_BITS;
    counters->transactions = MAX_OF(counters->transactions, start);
    counters->serials = MAX_OF(counters->serials, start);
    counters->records = MAX_OF(counters->records, start);
}

void world_save_counters(Core *core) {
    const Counters *counters = &core->world.counters;
    int64_t numbers[] = {counters->transactions,   counters->serials, counters->events,
                         counters->deleted_events, counters->piles,   counters->records,
                         counters->record_bytes};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_put(&core->cell, (uint64_t)numbers[i], 8);
    }
    group_save_cell(core, slice_of(WORLD_KEY), slice_of(COUNTERS_CELL));
}

int64_t world_get(const Core *core, WorldList list, Slice name) {
    const int64_t *number = map_get(&core->world.lists[list], name);
    return number ? *number : -1;
}

int64_t world_count(const Core *core, WorldList list) {
    return (int64_t)map_count(&core->world.lists[list]);
}

void world_set(Core *core, WorldList list, Slice name, int64_t number) {
    Buffer cell = {0};
    buffer_append(&cell, slice_of(PREFIXES[list]));
    buffer_append(&cell, name);
    if (number < 0) {
        free(map_remove(&core->world.lists[list], name));
    } else {
        remember(&core->world.lists[list], name, number);
        buffer_put(&core->cell, (uint64_t)number, 8);
    }
    group_save_cell(core, slice_of(WORLD_KEY), buffer_slice(&cell));
    buffer_free(&cell);
}

bool world_next_saved(Reader *cells, WorldList list, Slice *name, int64_t *number) {
    for (Cell cell; cell_next(cells, &cell);) {
        if (slice_strip(&cell.name, PREFIXES[list])) {
            *name = cell.name;
            *number = read_number(&(Reader){.rest = cell.value}) & INT64_MAX;
            return true;
        }
    }
    return false;
}

void world_forget_list(Patches *patches, WorldList list, Slice key, Slice cells) {
    Cell cell;
    for (Reader reader = reader_of(cells); slice_is(key, WORLD_KEY) && cell_next(&reader, &cell);) {
        Slice name = cell.name;
        if (slice_strip(&name, PREFIXES[list])) {
            patches_set(patches, key, (Cell){cell.name});
        }
    }
}
