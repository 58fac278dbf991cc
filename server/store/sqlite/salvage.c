// A scan when the indexes and the table do not agree. No one of them is believed: a document is
// whatever any of them names, and its checksum, which covers its key, decides who is right.
#include "base/alloc.h"
#include "base/map.h"
#include "sqlite/images_private.h"

// A key that an index names, and whose document has not been found sound.
typedef struct {
    Image image;
    int namings;
} Suspect;

typedef struct {
    Images *images;
    Scan *scan;
    Problem *problem;
    Map visited;      // keys
    Map unsound_rows; // the key that each has itself, by row; until an index names that row
    Map suspects;     // by key
} Salvage;

static bool is_wanted(const Salvage *salvage, Slice key) {
    const Scan *scan = salvage->scan;
    return key_range_has(scan->range, key) && !map_get(&salvage->visited, key) &&
           (!scan->has_last || slice_compare(key, buffer_slice(&scan->last)) > 0);
}

static void visit(Salvage *salvage, Slice key, const Image *image) {
    if (is_wanted(salvage, key)) {
        map_put(&salvage->visited, key, salvage);
        salvage->scan->visit(salvage->scan->context, key, image, false);
    }
}

// The two walks return SQLite's last code, or SQLITE_ABORT if the problem has been set.

static int walk_table(Salvage *salvage) {
    sqlite3_stmt *rows = salvage->images->queries[READ_ROWS_AFTER];
    Image *image = &salvage->scan->image;
    sqlite3_bind_int64(rows, 1, INT64_MIN);
    int code = 0;
    while ((code = images_step(salvage->images, READ_ROWS_AFTER)) == SQLITE_ROW) {
        images_take_row(rows, image);
        if (image->state == IMAGE_SOUND) {
            visit(salvage, database_column(rows, 0), image);
        } else if (!map_get(&salvage->unsound_rows, MAP_KEY(image->row))) {
            Buffer *key = NEW(Buffer);
            buffer_append(key, database_column(rows, 0));
            map_put(&salvage->unsound_rows, MAP_KEY(image->row), key);
        }
    }
    return images_finish(salvage->images, READ_ROWS_AFTER, code, salvage->problem) ? code
                                                                                   : SQLITE_ABORT;
}

static bool follow_entry(Salvage *salvage, Slice key, int64_t row) {
    Buffer *own_key = map_remove(&salvage->unsound_rows, MAP_KEY(row));
    if (own_key) {
        buffer_destroy(own_key);
    }
    if (!is_wanted(salvage, key)) {
        return true;
    }
    Suspect *suspect = map_get(&salvage->suspects, key);
    if (suspect == NULL) {
        suspect = NEW(Suspect);
        map_put(&salvage->suspects, key, suspect);
    }
    suspect->namings++;
    bool is_read = images_read_row(salvage->images, key, row, &suspect->image, salvage->problem);
    if (is_read && suspect->image.state == IMAGE_SOUND) {
        visit(salvage, key, &suspect->image);
        buffer_free(&suspect->image.cells);
    }
    return is_read;
}

static int walk_index(Salvage *salvage, Query index) {
    sqlite3_stmt *entries = salvage->images->queries[index];
    database_bind(entries, 1, (Slice){0});
    database_bind(entries, 2, (Slice){0});
    int code = 0;
    while ((code = images_step(salvage->images, index)) == SQLITE_ROW) {
        if (!follow_entry(salvage, database_column(entries, 0), sqlite3_column_int64(entries, 1))) {
            sqlite3_reset(entries);
            return SQLITE_ABORT;
        }
    }
    return images_finish(salvage->images, index, code, salvage->problem) ? code : SQLITE_ABORT;
}

// A key that only a damaged entry names is no document's: its row is another's, or is not there
// and a second index does without it.
static void visit_damaged(Salvage *salvage, int whole_indexes) {
    MAP_EACH (entry, salvage->suspects) {
        Suspect *suspect = map_value(entry);
        bool has_no_row = suspect->image.row == 0;
        if (suspect->image.state == IMAGE_DAMAGED &&
            (!has_no_row || suspect->namings >= whole_indexes)) {
            visit(salvage, map_key(entry), &suspect->image);
        }
    }
    MAP_EACH (entry, salvage->unsound_rows) {
        visit(salvage, buffer_slice(map_value(entry)), &(Image){IMAGE_DAMAGED});
    }
}

static void destroy_suspect(void *suspect) {
    buffer_free(&((Suspect *)suspect)->image.cells);
    free(suspect);
}

static bool walk_all(Salvage *salvage) {
    int table = walk_table(salvage);
    int code = table;
    int whole_indexes = 0;
    Query last = salvage->images->has_twin ? WALK_TWIN : WALK_FIRST;
    for (Query index = WALK_FIRST; index <= last && code != SQLITE_ABORT; index++) {
        code = walk_index(salvage, index);
        whole_indexes += code == SQLITE_DONE;
    }
    if (code == SQLITE_ABORT) {
        return false;
    }
    if (table != SQLITE_DONE && whole_indexes == 0) {
        return fail(salvage->problem, "the table and its indexes are all damaged, so nothing tells "
                                      "which documents there were; restore a backup");
    }
    visit_damaged(salvage, whole_indexes);
    return true;
}

bool images_salvage(Images *images, Scan *scan, Problem *problem) {
    Salvage salvage = {images, scan, problem};
    bool is_read = walk_all(&salvage);
    map_clear(&salvage.visited, NULL);
    map_clear(&salvage.unsound_rows, buffer_destroy);
    map_clear(&salvage.suspects, destroy_suspect);
    return is_read;
}
