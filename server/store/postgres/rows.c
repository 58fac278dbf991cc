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
#define IN_RANGE "world = w.id AND key >= $2 AND key < $3"

bool rows_scan(Postgres *db, int64_t own_world, StoreJob *job) {
    static const char ALL[] =
        "SELECT w.name, c.*, w.id FROM " WORLDS
        ", LATERAL (SELECT key, name, value FROM coffer_cell WHERE " IN_RANGE " ORDER BY 1, 2) c";
    static const char FIRST[] =
        "SELECT w.name, c.*, w.id FROM " WORLDS
        ", LATERAL (SELECT key FROM coffer_cell WHERE " IN_RANGE
        " GROUP BY 1 ORDER BY 1 LIMIT $4) k, "
        "LATERAL (SELECT key, name, value FROM coffer_cell WHERE world = w.id AND key = k.key "
        "ORDER BY 2) c";
    const KeyRange *range = &job->range;
    Slice prefix = buffer_slice(&range->prefix);
    Parameters parameters = {0};
    parameter_int(&parameters, range->is_everywhere ? 0 : own_world, 4);
    parameter_bytes(&parameters, slice_compare(prefix, buffer_slice(&range->first)) > 0
                                     ? prefix
                                     : buffer_slice(&range->first));
    parameter_bytes(&parameters, prefix);
    memset(buffer_extend(&parameters.at[2], UINT8_MAX + 1), UINT8_MAX,
           UINT8_MAX + 1); // above any key with that prefix
    if (range->limit) {
        parameter_int(&parameters, (int64_t)range->limit, 8);
    }
    Gathering document = {job};
    bool is_read =
        postgres_run(db, range->limit ? FIRST : ALL, &parameters, gather, &document, &job->problem);
    if (is_read) {
        pass_on(&document);
    }
    buffer_free(&document.world);
    buffer_free(&document.key);
    buffer_free(&document.cells);
    return is_read;
}
