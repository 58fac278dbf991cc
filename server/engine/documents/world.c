// The world's cells, all little-endian:
//   counters      the fields of Counters, each u64
//   LETTER/NAME   an entry of the list with that letter, u64
#include "documents/world.h"

#include "documents/commits.h"

#define COUNTERS_CELL "counters"

static int64_t read_number(Reader *reader) {
    uint64_t number = reader_int(reader, 8);
    reader->failed |= number > INT64_MAX;
    return (int64_t)number;
}

Map *world_list(const World *world, const WorldList *list) {
    REQUIRE(list->letter >= 'a' && list->letter <= 'z');
    return (Map *)&world->lists[list->letter - 'a'];
}

void world_remember(World *world, const WorldList *list, Slice name, int64_t number) {
    if (number < 0) {
        free(map_remove(world_list(world, list), name));
    } else {
        *map_counter(world_list(world, list), name) = (uint64_t)number;
    }
}

// Takes the letter and its slash off a cell's name. Gives 0 if the cell is no list's.
static char strip_letter(Slice *name) {
    if (name->size < 2 || name->data[0] < 'a' || name->data[0] > 'z' || name->data[1] != '/') {
        return 0;
    }
    char letter = (char)name->data[0];
    *name = slice_from(*name, 2);
    return letter;
}

bool world_read_lists(World *world, Slice cells) {
    Reader reader = reader_of(cells);
    Reader value = {0};
    for (Cell cell; !value.failed && cell_next(&reader, &cell);) {
        WorldList list = {strip_letter(&cell.name)};
        if (list.letter) {
            value = reader_of(cell.value);
            world_remember(world, &list, cell.name, read_number(&value));
        }
    }
    return !value.failed && !reader.failed;
}

bool world_read(World *world, Slice cells) {
    Reader value = reader_of(cells_find(cells, COUNTERS_CELL));
    Counters *counters = &world->counters;
    counters->transactions = read_number(&value);
    counters->serials = read_number(&value);
    counters->events = read_number(&value);
    counters->deleted_events = read_number(&value);
    counters->numbered_chests = read_number(&value);
    counters->records = read_number(&value);
    counters->record_bytes = read_number(&value);
    counters->clock_ms = read_number(&value);
    counters->catalog = read_number(&value);
    return cells.size == 0 || (!value.failed && world_read_lists(world, cells));
}

// `letters` has a bit for each list that has been checked, since no two may share a letter.
static bool has_valid_names(const World *world, const WorldList *list, uint32_t *letters) {
    const Map *entries = world_list(world, list);
    uint32_t letter = UINT32_C(1) << (list->letter - 'a');
    REQUIRE(!(*letters & letter));
    *letters |= letter;
    MAP_EACH (entry, *entries) {
        if (list->is_valid_name && !list->is_valid_name(map_key(entry))) {
            return false;
        }
    }
    return true;
}

bool world_is_sound(const World *world, Features features) {
    uint32_t letters = 0;
    bool is_sound = true;
    FEATURES_EACH (feature, features) {
        for (const WorldList *const *list = (*feature)->lists; list && *list; list++) {
            is_sound &= has_valid_names(world, *list, &letters);
        }
        for (const TimerType *const *type = (*feature)->timers; type && *type; type++) {
            is_sound &= has_valid_names(world, &(*type)->list, &letters);
        }
    }
    return is_sound;
}

void world_free(World *world) {
    for (size_t i = 0; i < WORLD_LISTS_MAX; i++) {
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

// Leaves a cell for each world, named by its number u16.
static void keep_counters(StoreJob *job, Slice key, Slice cells) {
    if (cells.size && slice_is(key, WORLD_KEY)) {
        uint8_t world[2];
        bytes_set(world, (uint64_t)job->world_number, sizeof world);
        cell_put(&job->cells, (Cell){SLICE_OF_ARRAY(world), cells});
    }
}

StoreJob *world_scan_counters(void) {
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_SCAN, .range = {.is_everywhere = true, .cell_limit = 1},
                      .visit = keep_counters};
    key_range_add_key(&job->range, slice_of(WORLD_KEY));
    key_range_add_cells(&job->range, slice_of(COUNTERS_CELL), slice_of(COUNTERS_CELL "!"));
    return job;
}

bool world_next_counters(Reader *cells, int64_t *world, Counters *counters) {
    Cell cell;
    if (!cell_next(cells, &cell)) {
        return false;
    }
    World read = {0};
    cells->failed = !world_read(&read, cell.value);
    *world = (int64_t)reader_int(&(Reader){.rest = cell.name}, 2);
    *counters = read.counters;
    world_free(&read);
    return !cells->failed;
}

bool world_counters_are_sound(const StoreJob *scan) {
    Reader cells = reader_of(buffer_slice(&scan->cells));
    while (world_next_counters(&cells, &(int64_t){0}, &(Counters){0})) {
    }
    return !cells.failed;
}

void world_choose_list(KeyRange *range, const WorldList *list) {
    const uint8_t first[] = {(uint8_t)list->letter, '/'};
    const uint8_t end[] = {(uint8_t)list->letter, '/' + 1};
    key_range_add_key(range, slice_of(WORLD_KEY));
    key_range_add_cells(range, SLICE_OF_ARRAY(first), SLICE_OF_ARRAY(end));
    range->cell_limit = INT32_MAX;
    range->is_everywhere = true;
}

void world_keep_cells(StoreJob *scan, Slice key, Slice cells) {
    if (slice_is(key, WORLD_KEY)) {
        buffer_append(&scan->cells, cells);
    }
}

static void put_counters(Patches *patches, const Counters *counters) {
    int64_t numbers[] = {counters->transactions,   counters->serials,         counters->events,
                         counters->deleted_events, counters->numbered_chests, counters->records,
                         counters->record_bytes,   counters->clock_ms,        counters->catalog};
    uint8_t value[sizeof numbers];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        bytes_set(value + 8 * i, (uint64_t)numbers[i], 8);
    }
    patches_set(patches, slice_of(WORLD_KEY),
                (Cell){slice_of(COUNTERS_CELL), SLICE_OF_ARRAY(value)});
}

static void put_entry(Patches *patches, const WorldList *list, Slice name, int64_t number) {
    Buffer cell = {0};
    buffer_put(&cell, (uint64_t)list->letter, 1);
    buffer_put(&cell, '/', 1);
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
    for (WorldList list = {'a'}; list.letter <= 'z'; list.letter++) {
        MAP_EACH (entry, *world_list(world, &list)) {
            put_entry(patches, &list, map_key(entry), *(const int64_t *)map_value(entry));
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

void world_save_counters(Engine *engine) {
    engine->world->counters.clock_ms = engine->clock.now_ms;
    put_counters(commits_patches(engine), &engine->world->counters);
}

void world_save_whole(Engine *engine) {
    world_put_whole(commits_patches(engine), engine->world);
}

int64_t world_get(const Engine *engine, const WorldList *list, Slice name) {
    const int64_t *number = map_get(world_list(engine->world, list), name);
    return number ? *number : -1;
}

int64_t world_count(const Engine *engine, const WorldList *list) {
    return (int64_t)map_count(world_list(engine->world, list));
}

void world_set(Engine *engine, const WorldList *list, Slice name, int64_t number) {
    // The name may be that of the entry which goes.
    put_entry(commits_patches(engine), list, name, number);
    world_remember(engine->world, list, name, number);
}

bool world_next_saved(Reader *cells, const WorldList *list, Slice *name, int64_t *number) {
    for (Cell cell; cell_next(cells, &cell);) {
        if (strip_letter(&cell.name) == list->letter) {
            *name = cell.name;
            *number = cell_number(cell.value);
            return true;
        }
    }
    return false;
}
