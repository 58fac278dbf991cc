#include "cells.h"

#include "alloc.h"

enum { NAME_WIDTH = 1, VALUE_WIDTH = 4, KEY_WIDTH = 1, CELLS_WIDTH = 4 };

void cell_put(Buffer *cells, Cell cell) {
    buffer_put_sized(cells, cell.name, NAME_WIDTH);
    buffer_put_sized(cells, cell.value, VALUE_WIDTH);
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

// By name, then by where they stand in their buffer.
static int compare_cells(const void *left, const void *right) {
    const Cell *a = left;
    const Cell *b = right;
    int order = slice_compare(a->name, b->name);
    return order ? order : (a->name.data > b->name.data) - (a->name.data < b->name.data);
}

void cells_settle(Buffer *out, Slice cells) {
    LIST(Cell) all = {0};
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        LIST_ADD(all, cell);
    }
    if (all.count) {
        qsort(all.at, all.count, sizeof *all.at, compare_cells);
    }
    LIST_EACH (i, all) {
        bool is_last = i + 1 == all.count || !slice_equal(all.at[i].name, all.at[i + 1].name);
        if (is_last && all.at[i].value.size) {
            cell_put(out, all.at[i]);
        }
    }
    free(all.at);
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

void patches_set(Patches *patches, Slice key, Cell cell) {
    Reader tail = reader_of(slice_from(buffer_slice(&patches->bytes), patches->last));
    Patch last;
    if (!patch_next(&tail, &last) || !slice_equal(last.key, key)) {
        start_patch(patches, key, false);
    }
    cell_put(&patches->bytes, cell);
    size_t size_at = patches->last + KEY_WIDTH + key.size + 1;
    buffer_put_at(&patches->bytes, size_at, patches->bytes.size - size_at - CELLS_WIDTH,
                  CELLS_WIDTH);
}

void patches_erase(Patches *patches, Slice key) {
    start_patch(patches, key, true);
}
