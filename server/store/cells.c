#include "store/cells.h"

#include "base/alloc.h"
#include "base/hash.h"

enum { NAME_WIDTH = 1, VALUE_WIDTH = 4, KEY_WIDTH = 1, CELLS_WIDTH = 4 };

// Returns where it ends.
static inline uint8_t *write_sized(uint8_t *place, Slice bytes, size_t width) {
    bytes_set(place, bytes.size, width);
    if (bytes.size) {
        memcpy(place + width, bytes.data, bytes.size);
    }
    return place + width + bytes.size;
}

void cell_put(Buffer *cells, Cell cell) {
    // One reservation for all four parts, since every commit does this many times.
    uint8_t *name =
        buffer_extend(cells, NAME_WIDTH + cell.name.size + VALUE_WIDTH + cell.value.size);
    uint8_t *value = write_sized(name, cell.name, NAME_WIDTH);
    write_sized(value, cell.value, VALUE_WIDTH);
}

bool cell_next(Reader *cells, Cell *cell) {
    if (cells->rest.size == 0) {
        return false;
    }
    cell->name = reader_sized(cells, NAME_WIDTH);
    cell->value = reader_sized(cells, VALUE_WIDTH);
    return !cells->failed;
}

Slice cells_find(Slice cells, const char *name) {
    Slice value = {0};
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        value = slice_is(cell.name, name) ? cell.value : value;
    }
    return value;
}

// Keeps the last cell of each name, where the first stood.
static size_t find_latest(Slice cells, Cell **latest) {
    LIST(Cell) all = {0};
    all.at = alloc_room(NULL, cells.size / 32, &all.room, sizeof(Cell));
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        LIST_ADD(all, cell);
    }
    size_t buckets = 2;
    while (buckets < 2 * all.count) {
        buckets *= 2;
    }
    uint32_t *places = alloc_zeroed(buckets, sizeof *places); // 1 + an index among those kept
    uint32_t kept = 0;
    LIST_EACH (i, all) {
        size_t at = slice_hash(all.at[i].name) & (buckets - 1);
        while (places[at] && !slice_equal(all.at[places[at] - 1].name, all.at[i].name)) {
            at = (at + 1) & (buckets - 1);
        }
        places[at] = places[at] ? places[at] : ++kept;
        all.at[places[at] - 1] = all.at[i];
    }
    free(places);
    *latest = all.at;
    return kept;
}

void cells_compact(Buffer *out, Slice cells) {
    Cell *latest = NULL;
    for (size_t i = 0, count = find_latest(cells, &latest); i < count; i++) {
        cell_put(out, latest[i]);
    }
    free(latest);
}

static int compare_names(const void *a, const void *b) {
    return slice_compare(((const Cell *)a)->name, ((const Cell *)b)->name);
}

void cells_normalize(Buffer *out, Slice cells) {
    Cell *latest = NULL;
    size_t count = find_latest(cells, &latest);
    if (count) {
        qsort(latest, count, sizeof *latest, compare_names);
    }
    for (size_t i = 0; i < count; i++) {
        if (latest[i].value.size) {
            cell_put(out, latest[i]);
        }
    }
    free(latest);
}

bool patch_next(Reader *patches, Patch *patch) {
    if (patches->rest.size == 0) {
        return false;
    }
    patch->key = reader_sized(patches, KEY_WIDTH);
    patch->erases = reader_int(patches, 1);
    patch->cells = reader_sized(patches, CELLS_WIDTH);
    return !patches->failed;
}

static void start_patch(Patches *patches, Slice key, bool erases) {
    patches->last = patches->bytes.size;
    buffer_put_sized(&patches->bytes, key, KEY_WIDTH);
    buffer_put(&patches->bytes, erases, 1);
    buffer_put(&patches->bytes, 0, CELLS_WIDTH);
}

static void continue_patch(Patches *patches, Slice key) {
    Reader tail = reader_of(slice_from(buffer_slice(&patches->bytes), patches->last));
    Patch last;
    if (!patch_next(&tail, &last) || !slice_equal(last.key, key)) {
        start_patch(patches, key, false);
    }
}

static void end_patch(Patches *patches, Slice key) {
    size_t size_at = patches->last + KEY_WIDTH + key.size + 1;
    buffer_put_at(&patches->bytes, size_at, patches->bytes.size - size_at - CELLS_WIDTH,
                  CELLS_WIDTH);
}

void patches_set(Patches *patches, Slice key, Cell cell) {
    continue_patch(patches, key);
    cell_put(&patches->bytes, cell);
    end_patch(patches, key);
}

void patches_set_number(Patches *patches, Slice key, Slice name, int64_t number) {
    uint8_t value[8];
    bytes_set(value, (uint64_t)number, sizeof value);
    patches_set(patches, key, (Cell){name, SLICE_OF_ARRAY(value)});
}

void patches_set_all(Patches *patches, Slice key, Slice cells) {
    continue_patch(patches, key);
    buffer_append(&patches->bytes, cells);
    end_patch(patches, key);
}

void patches_erase(Patches *patches, Slice key) {
    start_patch(patches, key, true);
}

int64_t cell_number(Slice value) {
    return (int64_t)(reader_int(&(Reader){.rest = value}, 8) & INT64_MAX);
}

int64_t cells_expiry(Slice cells) {
    return cell_number(cells_find(cells, EXPIRY_CELL));
}

void patches_add(Patches *patches, const Patch *patch) {
    if (patch->erases) {
        patches_erase(patches, patch->key);
    }
    patches_set_all(patches, patch->key, patch->cells);
}
