#include "postgres/rows.h"

#include "store/backlog.h"

void rows_put_patches(Parameters *parameters, int64_t own_world, Slice patches) {
    Buffer *erased_worlds = parameter_array(parameters, OF_INTEGER);
    Buffer *erased_keys = parameter_array(parameters, OF_BYTES);
    Buffer *worlds = parameter_array(parameters, OF_INTEGER);
    Buffer *keys = parameter_array(parameters, OF_BYTES);
    Buffer *names = parameter_array(parameters, OF_BYTES);
    Buffer *values = parameter_array(parameters, OF_BYTES);
    Buffer *expiries = parameter_array(parameters, OF_BIGINT);
    Backlog net = {0};
    Buffer latest = {0};
    backlog_add(&net, 0, patches);
    MAP_EACH (entry, net.documents) {
        const Unfolded *document = map_value(entry);
        int64_t world = key_is_shared(map_key(entry)) ? 0 : own_world;
        if (document->replaces_image) {
            array_add_int(erased_worlds, world, 4);
            array_add_bytes(erased_keys, map_key(entry));
        }
        latest.size = 0;
        cells_compact(&latest, buffer_slice(&document->cells));
        Cell cell;
        for (Reader cells = reader_of(buffer_slice(&latest)); cell_next(&cells, &cell);) {
            array_add_int(worlds, world, 4);
            array_add_bytes(keys, map_key(entry));
            array_add_bytes(names, cell.name);
            array_add_bytes(values, cell.value);
            array_add_int(expiries,
                          slice_is(cell.name, EXPIRY_CELL)
                              ? (int64_t)reader_int(&(Reader){.rest = cell.value}, 8)
                              : 0,
                          8);
        }
    }
    buffer_free(&latest);
    backlog_free(&net);
}

// The document whose rows are coming in.
typedef struct {
    StoreJob *job;
    Buffer world;
    int64_t world_number;
    Buffer key;
    Buffer cells;
} Gathering;

static void pass_on(Gathering *document) {
    if (document->cells.size) {
        document->job->world = document->world.size ? buffer_text(&document->world) : NULL;
        document->job->world_number = document->world_number;
        document->job->visit(document->job, buffer_slice(&document->key),
                             buffer_slice(&document->cells));
        document->job->world = NULL;
    }
    document->world.size = document->key.size = document->cells.size = 0;
}

static void gather(void *context, const Slice *columns) {
    Gathering *document = context;
    if (!slice_equal(columns[0], buffer_slice(&document->world)) ||
        !slice_equal(columns[1], buffer_slice(&document->key))) {
        pass_on(document);
        buffer_append(&document->world, columns[0]);
        buffer_append(&document->key, columns[1]);
        document->world_number = big_of(columns[4]);
    }
    cell_put(&document->cells, (Cell){columns[2], columns[3]});
}

#define WORLDS                                                                                     \
    "(SELECT 0 AS id, '' AS name UNION ALL SELECT id, name FROM coffer_world WHERE $1 IN (0, "     \
    "id)) w"
// The first $7 keys from $5 to $6. It skips from key to key, and so reads none of their cells.
#define FIRST_KEYS                                                                                 \
    "(WITH RECURSIVE found (key) AS ("                                                             \
    "SELECT (SELECT key FROM coffer_cell WHERE world = w.id AND key >= $5 AND key < $6 ORDER BY "  \
    "1 LIMIT 1) UNION ALL "                                                                        \
    "SELECT (SELECT key FROM coffer_cell WHERE world = w.id AND key > found.key AND key < $6 "     \
    "ORDER BY 1 LIMIT 1) "                                                                         \
    "FROM found WHERE key IS NOT NULL) SELECT key FROM found WHERE key IS NOT NULL LIMIT $7)"
// Of each of those keys: the first $4 cells of each range of names from $2 to $3.
#define CELLS_OF(keys)                                                                             \
    "SELECT w.name, k.key, c.*, w.id FROM " WORLDS ", LATERAL " keys " k, LATERAL ("               \
    "SELECT part.* FROM unnest($2::bytea[], $3::bytea[]) names (first, stop), LATERAL ("           \
    "SELECT name, value FROM coffer_cell WHERE world = w.id AND key = k.key "                      \
    "AND name >= names.first AND name < names.stop ORDER BY 1 LIMIT $4) part ORDER BY 1) c"

// Makes it sort above any key or name that starts with it.
static void put_highest_end(Buffer *out) {
    memset(buffer_extend(out, UINT8_MAX + 1), UINT8_MAX, UINT8_MAX + 1);
}

static void put_key_bounds(Parameters *parameters, const KeyRange *range) {
    Slice prefix = buffer_slice(&range->prefix);
    Slice first = buffer_slice(&range->first);
    parameter_bytes(parameters, slice_compare(prefix, first) > 0 ? prefix : first);
    parameter_bytes(parameters, prefix);
    put_highest_end(&parameters->at[parameters->count - 1]);
}

static void put_cell_ranges(Parameters *parameters, const KeyRange *range) {
    Buffer *firsts = parameter_array(parameters, OF_BYTES);
    Buffer *ends = parameter_array(parameters, OF_BYTES);
    Cell bounds;
    for (Reader ranges = reader_of(buffer_slice(&range->cell_ranges));
         cell_next(&ranges, &bounds);) {
        array_add_bytes(firsts, bounds.name);
        array_add_bytes(ends, bounds.value);
    }
    if (range->cell_ranges.size == 0) {
        Buffer highest = {0};
        put_highest_end(&highest);
        array_add_bytes(firsts, (Slice){0});
        array_add_bytes(ends, buffer_slice(&highest));
        buffer_free(&highest);
    }
    parameter_int(parameters, range->cell_limit ? (int64_t)range->cell_limit : INT64_MAX, 8);
}

// Returns the statement for the range, and adds its parameters from $2 on.
static const char *choose_scan(const KeyRange *range, Parameters *parameters) {
    if (range->keys.size) {
        put_cell_ranges(parameters, range);
        Buffer *keys = parameter_array(parameters, OF_BYTES);
        Cell key;
        for (Reader listed = reader_of(buffer_slice(&range->keys)); cell_next(&listed, &key);) {
            array_add_bytes(keys, key.name);
        }
        return CELLS_OF("(SELECT unnest($5::bytea[]) AS key)");
    }
    if (range->limit) {
        put_cell_ranges(parameters, range);
        put_key_bounds(parameters, range);
        parameter_int(parameters, (int64_t)range->limit, 8);
        return CELLS_OF(FIRST_KEYS);
    }
    put_key_bounds(parameters, range);
    return "SELECT w.name, c.*, w.id FROM " WORLDS
           ", LATERAL (SELECT key, name, value FROM coffer_cell "
           "WHERE world = w.id AND key >= $2 AND key < $3 ORDER BY 1, 2) c";
}

bool rows_scan(Postgres *db, int64_t own_world, StoreJob *job) {
    Parameters parameters = {0};
    parameter_int(&parameters, job->range.is_everywhere ? 0 : own_world, 4);
    const char *statement = choose_scan(&job->range, &parameters);
    Gathering document = {job};
    bool is_read = postgres_run(db, statement, &parameters, gather, &document, &job->problem);
    if (is_read) {
        pass_on(&document);
    }
    buffer_free(&document.world);
    buffer_free(&document.key);
    buffer_free(&document.cells);
    return is_read;
}
