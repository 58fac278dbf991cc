// A scan of the images in the order of their keys. It walks both indexes in step, and leaves the
// rest to salvage.c as soon as they differ.
#include "sqlite/images_private.h"

// Gives SQLITE_DONE past the end of the range too.
static int step_in_range(Images *images, Query index, const KeyRange *range) {
    int code = images_step(images, index);
    bool is_past =
        code == SQLITE_ROW && !key_range_has(range, database_column(images->queries[index], 0));
    return is_past ? SQLITE_DONE : code;
}

static bool stand_together(sqlite3_stmt *first, sqlite3_stmt *twin) {
    return slice_equal(database_column(first, 0), database_column(twin, 0)) &&
           sqlite3_column_int64(first, 1) == sqlite3_column_int64(twin, 1);
}

static bool visit_entry(Images *images, Scan *scan, sqlite3_stmt *entry, Problem *problem) {
    scan->last.size = 0;
    buffer_append(&scan->last, database_column(entry, 0));
    scan->has_last = true;
    Slice key = buffer_slice(&scan->last);
    if (!images_read_row(images, key, sqlite3_column_int64(entry, 1), &scan->image, problem)) {
        return false;
    }
    if (scan->image.state == IMAGE_ABSENT) { // though both indexes have it
        scan->image.state = IMAGE_DAMAGED;
    }
    scan->is_finished = !scan->visit(scan->context, key, &scan->image, true);
    return true;
}

// Goes on for as long as the two indexes agree.
static bool scan_in_order(Images *images, Scan *scan, Problem *problem) {
    sqlite3_stmt *first = images->queries[WALK_FIRST];
    sqlite3_stmt *twin = images->queries[WALK_TWIN];
    for (Query index = WALK_FIRST; index <= WALK_TWIN; index++) {
        database_bind(images->queries[index], 1, buffer_slice(&scan->range->prefix));
        database_bind(images->queries[index], 2, buffer_slice(&scan->range->first));
    }
    int first_code = SQLITE_ROW;
    int twin_code = SQLITE_ROW;
    bool is_read = true;
    bool is_alone = false;
    while (is_read && !scan->is_finished) {
        first_code = step_in_range(images, WALK_FIRST, scan->range);
        twin_code = is_alone ? twin_code : step_in_range(images, WALK_TWIN, scan->range);
        // Where the table is the twin and is itself damaged, the index is all that there is.
        is_alone = !images->has_twin && twin_code == SQLITE_CORRUPT;
        bool agree = is_alone || (first_code == twin_code &&
                                  (first_code != SQLITE_ROW || stand_together(first, twin)));
        if (!agree || first_code != SQLITE_ROW) {
            scan->is_finished = agree && first_code == SQLITE_DONE;
            break;
        }
        is_read = visit_entry(images, scan, first, problem);
    }
    is_read &= images_finish(images, WALK_TWIN, twin_code, problem);
    is_read &= images_finish(images, WALK_FIRST, first_code, problem);
    return is_read;
}

bool images_scan(Images *images, const KeyRange *range, ImageVisitor *visit, void *context,
                 Problem *problem) {
    Scan scan = {range, visit, context};
    bool is_read = scan_in_order(images, &scan, problem);
    if (is_read && !scan.is_finished) {
        images->has_structure_damage = true;
        is_read = images_salvage(images, &scan, problem);
    }
    buffer_free(&scan.image.cells);
    buffer_free(&scan.last);
    return is_read;
}
