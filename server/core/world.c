// The world's cells, all little-endian:
//   counters      the fields of Counters, each u64
//   c/CONSUMER    the last event confirmed, u64
//   p/PILE        when it expires, u64 ms
#include "state.h"

#define COUNTERS_CELL "counters"
#define CONSUMER_PREFIX "c/"
#define PILE_INDEX_PREFIX "p/"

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
    Reader reader = reader_of(cells);
    for (Cell cell; !value.failed && cell_next(&reader, &cell);) {
        bool is_consumer = slice_strip(&cell.name, CONSUMER_PREFIX);
        if (is_consumer || slice_strip(&cell.name, PILE_INDEX_PREFIX)) {
            value = reader_of(cell.value);
            value.failed = !is_name(cell.name);
            remember(is_consumer ? &world->consumers : &world->piles, cell.name,
                     read_number(&value));
        }
    }
    return cells.size == 0 || (!value.failed && !reader.failed);
}

void world_free(World *world) {
    map_clear(&world->consumers, free);
    map_clear(&world->piles, free);
}

void world_save_counters(Core *core) {
    const Counters *counters = &core->world.counters;
    int64_t numbers[] = {counters->transactions, counters->serials, counters->events,
                         counters->deleted_events, counters->piles};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_put(&core->cell, (uint64_t)numbers[i], 8);
    }
    batch_save_cell(core, slice_of(WORLD_KEY), slice_of(COUNTERS_CELL));
}

void world_set(Core *core, Map *map, Slice name, int64_t number) {
    char cell[NAME_BYTES_MAX + sizeof CONSUMER_PREFIX];
    snprintf(cell, sizeof cell, "%s%.*s",
             map == &core->world.piles ? PILE_INDEX_PREFIX : CONSUMER_PREFIX, SLICE_ARGS(name));
    if (number < 0) {
        free(map_remove(map, name));
    } else {
        remember(map, name, number);
        buffer_put(&core->cell, (uint64_t)number, 8);
    }
    batch_save_cell(core, slice_of(WORLD_KEY), slice_of(cell));
}
