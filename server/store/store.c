#include "store/store.h"

#include "base/text.h"
#include "store/cells.h"

#include <inttypes.h>

#define BACKUP_PREFIX "world/"

enum { NUMBER_DIGITS = 4 };

void backup_key_put(Buffer *out, const StoreJob *job, Slice key) {
    if (job->world_number) {
        buffer_printf(out, BACKUP_PREFIX "%0*" PRId64, NUMBER_DIGITS, job->world_number);
        buffer_put_sized(out, slice_of(job->world), 1);
    }
    buffer_append(out, key);
}

void backup_key_strip(Slice *key, BackupWorld *world) {
    *world = (BackupWorld){0};
    if (slice_strip(key, BACKUP_PREFIX)) {
        Reader reader = reader_of(*key);
        text_to_int(reader_bytes(&reader, NUMBER_DIGITS), &world->number);
        slice_copy_text(reader_sized(&reader, 1), world->name, sizeof world->name);
        *key = reader.rest;
    }
}

JobLane job_lane(JobKind kind) {
    if (kind == JOB_LOAD) {
        return LANE_LOADING;
    }
    return kind == JOB_SCAN || kind == JOB_TASK ? LANE_SCANNING : LANE_WRITING;
}

// Keys are kept as the names of cells, and each range of cells as a name and a value.
void key_range_add_key(KeyRange *range, Slice key) {
    cell_put(&range->keys, (Cell){key});
}

void key_range_add_cells(KeyRange *range, Slice first, Slice end) {
    cell_put(&range->cell_ranges, (Cell){first, end});
}

static bool lists_key(const KeyRange *range, Slice key) {
    Cell listed;
    for (Reader keys = reader_of(buffer_slice(&range->keys)); cell_next(&keys, &listed);) {
        if (slice_equal(listed.name, key)) {
            return true;
        }
    }
    return false;
}

bool key_range_has(const KeyRange *range, Slice key) {
    if (range->keys.size) {
        return lists_key(range, key);
    }
    Slice head = {key.data, key.size < range->prefix.size ? key.size : range->prefix.size};
    return slice_equal(head, buffer_slice(&range->prefix)) &&
           slice_compare(key, buffer_slice(&range->first)) >= 0;
}

void key_range_select_cells(const KeyRange *range, Slice cells, Buffer *out) {
    Reader ranges = reader_of(buffer_slice(&range->cell_ranges));
    Cell bounds = {0}; // with no end, it is all
    cell_next(&ranges, &bounds);
    size_t taken = 0;
    Cell cell;
    for (Reader reader = reader_of(cells); cell_next(&reader, &cell);) {
        while (bounds.value.size && slice_compare(cell.name, bounds.value) >= 0) {
            if (!cell_next(&ranges, &bounds)) {
                return;
            }
            taken = 0;
        }
        if (slice_compare(cell.name, bounds.name) >= 0 && taken++ < range->cell_limit) {
            cell_put(out, cell);
        }
    }
}

bool key_is_shared(Slice key) {
    return slice_starts_with(key, "player/") || slice_starts_with(key, "mailbox/") ||
           slice_starts_with(key, "key/") || slice_starts_with(key, "name/") ||
           slice_starts_with(key, "erasure/") || slice_starts_with(key, "directory/");
}

void store_job_release(StoreJob *job) {
    buffer_free(&job->damage);
    buffer_free(&job->other_catalog_in);
    buffer_free(&job->input);
    buffer_free(&job->notes);
    buffer_free(&job->held_by);
    buffer_free(&job->range.prefix);
    buffer_free(&job->range.first);
    buffer_free(&job->range.keys);
    buffer_free(&job->range.cell_ranges);
    if (job->result) {
        job->release_result(job->result);
        job->result = NULL;
    }
    buffer_free(&job->cells);
}

void store_job_destroy(StoreJob *job) {
    store_job_release(job);
    free(job);
}
