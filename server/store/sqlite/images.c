#include "base/alloc.h"
#include "sqlite/images_private.h"

#define BY_FIRST_INDEX "FROM document INDEXED BY sqlite_autoindex_document_1 "
#define FIND(from) "SELECT rowid " from "WHERE key = ?1"
#define WALK(from) "SELECT key, rowid " from "WHERE key >= max(?1, ?2) ORDER BY key"

Images *images_open(sqlite3 *db, int64_t format, Problem *problem) {
    bool has_twin = format > 1;
    const char *const sql[QUERIES] = {
        [FIND_FIRST] = FIND(BY_FIRST_INDEX),
        [FIND_TWIN] = has_twin ? FIND("FROM document INDEXED BY document_twin ")
                               : FIND("FROM document NOT INDEXED "),
        [WALK_FIRST] = WALK(BY_FIRST_INDEX),
        [WALK_TWIN] = has_twin ? WALK("FROM document INDEXED BY document_twin ")
                               : WALK("FROM document NOT INDEXED "),
        [READ_ROW] = "SELECT key, cells, checksum FROM document WHERE rowid = ?1",
        [READ_ROWS_AFTER] = "SELECT key, cells, checksum, rowid FROM document WHERE rowid > ?1",
        [INSERT] = "INSERT INTO document VALUES (?1, ?2, ?3, nullif(?4, 0))",
        [UPDATE] = "UPDATE document SET cells = ?2, checksum = ?3, expires_at = nullif(?4, 0) "
                   "WHERE rowid = ?1",
        [DELETE] = "DELETE FROM document WHERE rowid = ?1",
        [FIND_EXPIRED] = "SELECT rowid FROM document WHERE expires_at < ?1 LIMIT 256",
    };
    Images *images = NEW(Images);
    images->has_twin = has_twin;
    if (!database_prepare(db, sql, QUERIES, images->queries, problem)) {
        images_close(images);
        return NULL;
    }
    return images;
}

void images_close(Images *images) {
    for (size_t i = 0; images && i < QUERIES; i++) {
        sqlite3_finalize(images->queries[i]);
    }
    free(images);
}

static bool take_flag(bool *flag) {
    bool was_set = *flag;
    *flag = false;
    return was_set;
}

bool images_take_structure_damage(Images *images) {
    return take_flag(&images->has_structure_damage);
}

bool images_take_corruption(Images *images) {
    return take_flag(&images->has_corruption);
}

int images_step(Images *images, Query query) {
    int code = sqlite3_step(images->queries[query]);
    if (code != SQLITE_CORRUPT && code != SQLITE_CONSTRAINT && code != SQLITE_TOOBIG) {
        return code;
    }
    images->has_structure_damage = images->has_corruption = true;
    return SQLITE_CORRUPT;
}

bool images_finish(const Images *images, Query query, int code, Problem *problem) {
    return database_finish(images->queries[query], code == SQLITE_CORRUPT ? SQLITE_DONE : code,
                           problem);
}

static bool is_sound_under(Slice key, sqlite3_stmt *row) {
    return database_checksum(key, database_column(row, 1)) == sqlite3_column_int64(row, 2);
}

bool images_read_row(Images *images, Slice key, int64_t row, Image *image, Problem *problem) {
    sqlite3_stmt *query = images->queries[READ_ROW];
    sqlite3_bind_int64(query, 1, row);
    int code = images_step(images, READ_ROW);
    image->state = IMAGE_DAMAGED;
    image->row = code == SQLITE_DONE ? 0 : row;
    image->cells.size = 0;
    if (code == SQLITE_ROW && is_sound_under(key, query)) {
        image->state = IMAGE_SOUND;
    } else if (code == SQLITE_ROW && is_sound_under(database_column(query, 0), query)) {
        images->has_structure_damage = true;
        image->state = IMAGE_ABSENT;
        image->row = 0;
    }
    if (code == SQLITE_ROW && image->row) {
        buffer_append(&image->cells, database_column(query, 1));
    }
    return images_finish(images, READ_ROW, code, problem);
}

enum { NO_ROW = 0, UNKNOWN_ROW = -1 };

// Gives UNKNOWN_ROW if the index is too damaged to tell.
static bool find_row(Images *images, Query index, Slice key, int64_t *row, Problem *problem) {
    database_bind(images->queries[index], 1, key);
    int code = images_step(images, index);
    if (code == SQLITE_ROW) {
        *row = sqlite3_column_int64(images->queries[index], 0);
    } else {
        *row = code == SQLITE_DONE ? NO_ROW : UNKNOWN_ROW;
    }
    return images_finish(images, index, code, problem);
}

bool images_read(Images *images, Slice key, Image *image, Problem *problem) {
    *image = (Image){.cells = image->cells};
    image->cells.size = 0;
    int64_t first = NO_ROW;
    if (!find_row(images, FIND_FIRST, key, &first, problem) ||
        (first > 0 && !images_read_row(images, key, first, image, problem))) {
        return false;
    }
    if (image->state == IMAGE_SOUND) {
        return true;
    }
    int64_t twin = NO_ROW;
    if (!find_row(images, FIND_TWIN, key, &twin, problem) ||
        (twin > 0 && twin != first && !images_read_row(images, key, twin, image, problem))) {
        return false;
    }
    images->has_structure_damage |= twin != first;
    // To be absent, it takes an index that says so and shows no fault.
    if (image->state == IMAGE_ABSENT && first != NO_ROW && twin != NO_ROW) {
        image->state = IMAGE_DAMAGED;
    }
    return true;
}

static bool execute(Images *images, Query query, Problem *problem) {
    return database_finish(images->queries[query], images_step(images, query), problem);
}

static bool delete_row(Images *images, int64_t row, Problem *problem) {
    sqlite3_bind_int64(images->queries[DELETE], 1, row);
    return execute(images, DELETE, problem);
}

bool images_write(Images *images, Slice key, const Image *old, Slice cells, Problem *problem) {
    if (old->state != IMAGE_ABSENT && old->row == 0) {
        images->has_structure_damage = images->has_corruption = true;
        return fail(problem, "the index names a row that is not there");
    }
    if (cells.size == 0) {
        return old->row == 0 || delete_row(images, old->row, problem);
    }
    Query query = old->row ? UPDATE : INSERT;
    if (old->row) {
        sqlite3_bind_int64(images->queries[query], 1, old->row);
    } else {
        database_bind(images->queries[query], 1, key);
    }
    database_bind(images->queries[query], 2, cells);
    sqlite3_bind_int64(images->queries[query], 3, database_checksum(key, cells));
    sqlite3_bind_int64(images->queries[query], 4, cells_expiry(cells));
    return execute(images, query, problem);
}

// No checksum covers the column or its index, so only the cells are believed.
static bool drop_if_expired(Images *images, int64_t row, int64_t clock_ms, Problem *problem) {
    sqlite3_stmt *query = images->queries[READ_ROW];
    sqlite3_bind_int64(query, 1, row);
    int code = images_step(images, READ_ROW);
    bool is_sound = code == SQLITE_ROW && is_sound_under(database_column(query, 0), query);
    int64_t expiry_ms = is_sound ? cells_expiry(database_column(query, 1)) : 0;
    bool has_expired = expiry_ms && expiry_ms < clock_ms;
    images->has_structure_damage |= is_sound && !has_expired;
    return database_finish(query, code, problem) &&
           (!has_expired || delete_row(images, row, problem));
}

bool images_drop_expired(Images *images, int64_t clock_ms, Problem *problem) {
    sqlite3_stmt *query = images->queries[FIND_EXPIRED];
    LIST(int64_t) rows = {0};
    sqlite3_bind_int64(query, 1, clock_ms);
    int code = 0;
    while ((code = images_step(images, FIND_EXPIRED)) == SQLITE_ROW) {
        LIST_ADD(rows, sqlite3_column_int64(query, 0));
    }
    bool is_done = database_finish(query, code, problem);
    for (size_t i = 0; is_done && i < rows.count; i++) {
        is_done = drop_if_expired(images, rows.at[i], clock_ms, problem);
    }
    free(rows.at);
    return is_done;
}

void images_take_row(sqlite3_stmt *row, Image *image) {
    image->state = is_sound_under(database_column(row, 0), row) ? IMAGE_SOUND : IMAGE_DAMAGED;
    image->row = sqlite3_column_int64(row, 3);
    image->cells.size = 0;
    buffer_append(&image->cells, database_column(row, 1));
}

static bool is_in_index(Images *images, Query index, Slice key, int64_t row) {
    int64_t found = NO_ROW;
    return !find_row(images, index, key, &found, &(Problem){0}) || found == row;
}

void images_scrub(Images *images, int64_t rows, ImageVisitor *visit, void *context) {
    sqlite3_stmt *query = images->queries[READ_ROWS_AFTER];
    Image image = {0};
    sqlite3_bind_int64(query, 1, images->scrubbed_row);
    int code = SQLITE_ROW;
    while (rows-- > 0 && (code = images_step(images, READ_ROWS_AFTER)) == SQLITE_ROW) {
        Slice key = database_column(query, 0);
        images_take_row(query, &image);
        images->scrubbed_row = image.row;
        bool is_in_first = is_in_index(images, FIND_FIRST, key, image.row);
        bool is_in_twin = is_in_index(images, FIND_TWIN, key, image.row);
        images->has_structure_damage |= !is_in_first || !is_in_twin;
        // If neither has it, the row's own copy of the key is what is wrong, and nothing is lost.
        if (image.state == IMAGE_DAMAGED && (is_in_first || is_in_twin)) {
            visit(context, key, &image, false);
        }
    }
    images->scrubbed_row = code == SQLITE_ROW ? images->scrubbed_row : 0;
    sqlite3_reset(query);
    buffer_free(&image.cells);
}
