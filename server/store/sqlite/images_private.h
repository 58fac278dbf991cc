// What images.c shares with scanning.c and salvage.c.
#ifndef COFFER_IMAGES_PRIVATE_H
#define COFFER_IMAGES_PRIVATE_H

#include "sqlite/images.h"

typedef enum {
    FIND_FIRST,
    FIND_TWIN,
    WALK_FIRST,
    WALK_TWIN,
    READ_ROW,
    READ_ROWS_AFTER,
    INSERT,
    UPDATE,
    DELETE,
    FIND_EXPIRED,
    QUERIES
} Query;

struct Images {
    sqlite3_stmt *queries[QUERIES];
    bool has_twin;
    bool has_structure_damage;
    bool has_corruption;
    int64_t scrubbed_row;
};

typedef struct {
    const KeyRange *range;
    ImageVisitor *visit;
    void *context;
    Image image;
    Buffer last; // key that was visited in order
    bool has_last;
    bool is_finished;
} Scan;

// Gives SQLITE_CORRUPT for all that only damage explains: a key's constraint holds otherwise, and
// no value is near SQLite's limit.
int images_step(Images *images, Query query);
// Ends a query, for which damage is an answer and no failure.
bool images_finish(const Images *images, Query query, int code, Problem *problem);
// Reads the row that an index gives for the key. One that is another key's counts as absent.
bool images_read_row(Images *images, Slice key, int64_t row, Image *image, Problem *problem);
// Takes the row at which READ_ROWS_AFTER stands.
void images_take_row(sqlite3_stmt *row, Image *image);

// Visits all in the scan's range that comes after its last key, in any order. It reads the whole
// table and both indexes.
bool images_salvage(Images *images, Scan *scan, Problem *problem);

#endif
