// The form of all saved state. A document has a key and a set of named cells; a patch sets some
// cells, or erases the document. Patches hold whole values, so applying a run of them again, over
// any state that it passed through, gives the same result.
#ifndef COFFER_CELLS_H
#define COFFER_CELLS_H

#include "base/bytes.h"

// Eight bytes: the time on the world clock, in milliseconds, after which a store may drop the
// document.
#define EXPIRY_CELL "expires"
// 0 if the cells have none.
int64_t cells_expiry(Slice cells);

typedef struct {
    Slice name;
    Slice value; // in a patch, empty deletes the cell
} Cell;

void cell_put(Buffer *cells, Cell cell);
// False at the end, and at damage, which sets `failed`.
bool cell_next(Reader *cells, Cell *cell);
// The value of the last cell with that name; empty if there is none.
Slice cells_find(Slice cells, const char *name);
// A value of eight bytes, below 2^63; 0 for one that is absent.
int64_t cell_number(Slice value);
// Appends the last value of each name, deletions too.
void cells_compact(Buffer *out, Slice cells);
// The same, ordered by name, without the deleted ones.
void cells_normalize(Buffer *out, Slice cells);

typedef struct {
    Slice key;
    bool erases; // before its cells are set
    Slice cells;
} Patch;

bool patch_next(Reader *patches, Patch *patch);

// Writes patches. All zeros is none.
typedef struct {
    Buffer bytes;
    size_t last; // where the last patch starts
} Patches;

void patches_set(Patches *patches, Slice key, Cell cell);
void patches_set_number(Patches *patches, Slice key, Slice name, int64_t number);
void patches_set_all(Patches *patches, Slice key, Slice cells);
void patches_erase(Patches *patches, Slice key);
void patches_add(Patches *patches, const Patch *patch);

#endif
