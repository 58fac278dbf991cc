// The world's cells, all little-endian:
//   counters      the fields of Counters, each u64
//   PREFIX/NAME   an entry of one of the lists, u64
#include "state.h"

#define COUNTERS_CELL "counters"

static const char *const PREFIXES[WORLD_LISTS] = {
    [WORLD_CONSUMERS] = "c/",     [WORLD_PILES] = "p/",     [WORLD_KEY_DAYS] = "k/",
    [WORLD_GAME_SESSIONS] = "g/", [WORLD_STOCKS] = "s/",    [WORLD_MADE] = "m/",
    [WORLD_DESTROYED] = "d/",     [WORLD_EVENT_GAPS] = "x/"};

static int64_t read_number(Reader *reader) {
    uint64_t number = reader_int(reader, 8);
    reader->failed |= number > INT64_MAX;
    return (int64_t)number;
}

void world_remember(World *world, WorldList list, Slice name, int64_t number) {
    if (number < 0) {
        free(map_remove(&world->lists[list], name));
    } else {
        *map_counter(&world->lists[list], name) = (uint64_t)number;
    }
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
    counters->clock_ms = read_number(&value);
    counters->catalog = read_number(&value);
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
            world_remember(world, list, cell.name, read_number(&value));
        }
    }
    return cells.size == 0 || (!value.failed && !reader.failed);
}

void world_free(World *world) {
    for (size_t i = 0; i < WORLD_LISTS; i++) {
        map_clear(&world->lists[i], free);
    }
}

void world_start_counters(Counters *counters, int64_t world_number) {
    enum { RANGE_BITS = 42 };
    int64_t start = (world_number - 1) << RANGE_BITS;
    counters->transactions = MAX_OF(counters->transactions, start);
    counters->serials = MAX_OF(counters->serials, start);
    counters->records = MAX_OF(counters->records, start);
}

static void put_counters(Patches *patches, const Counters *counters) {
    int64_t numbers[] = {counters->transactions,   counters->serials,  counters->events,
                         counters->deleted_events, counters->piles,    counters->records,
                         counters->record_bytes,   counters->clock_ms, counters->catalog};
    uint8_t value[sizeof numbers];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        bytes_set(value + 8 * i, (uint64_t)numbers[i], 8);
    }
    patches_set(patches, slice_of(WORLD_KEY),
                (Cell){slice_of(COUNTERS_CELL), SLICE_OF_ARRAY(value)});
}

static void put_entry(Patches *patches, WorldList list, Slice name, int64_t number) {
    Buffer cell = {0};
    buffer_append(&cell, slice_of(PREFIXES[list]));
    buffer_append(&cell, name);
    if (number < 0) {
        patches_set(patches, slice_of(WORLD_KEY), (Cell){buffer_slice(&cell)});
    } else {
        patches_set_number(patches, slice_of(WORLD_KEY), buffer_slice(&cell), number);
    }
    buffer_free(&cell);
}

void world_put_whole(Patches *patches, const World *world) {
    patches_erase(patches, slice_of(WORLD_KEY));
    put_counters(patches, &world->counters);
    for (WorldList list = 0; list < WORLD_LISTS; list++) {
        MAP_EACH (entry, world->lists[list]) {
            put_entry(patches, list, map_key(entry), *(const int64_t *)map_value(entry));
        }
    }
}

void world_put_first_clock(Patches *patches, Slice cells, int64_t clock_ms) {
    Buffer value = {0};
    buffer_append(&value, cells_find(cells, COUNTERS_CELL));
    buffer_put(&value, (uint64_t)clock_ms, 8);
    buffer_put(&value, 0, 8); // no catalog is known
    patches_set(patches, slice_of(WORLD_KEY),
                (Cell){slice_of(COUNTERS_CELL), buffer_slice(&value)});
    buffer_free(&value);
}

void world_save_counters(Core *core) {
    core->world.counters.clock_ms = core->clock.now_ms;
    put_counters(&core->groups.open.patches, &core->world.counters);
}

void world_save_whole(Core *core) {
    world_put_whole(&core->groups.open.patches, &core->world);
}

int64_t world_get(const Core *core, WorldList list, Slice name) {
    const int64_t *number = map_get(&core->world.lists[list], name);
    return number ? *number : -1;
}

int64_t world_count(const Core *core, WorldList list) {
    return (int64_t)map_count(&core->world.lists[list]);
}

void world_set(Core *core, WorldList list, Slice name, int64_t number) {
    // The name may be that of the entry which goes.
    put_entry(&core->groups.open.patches, list, name, number);
    world_remember(&core->world, list, name, number);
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
