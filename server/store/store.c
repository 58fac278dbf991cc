#include "store/store.h"

#include "base/text.h"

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

bool key_range_has(const KeyRange *range, Slice key) {
    Slice head = {key.data, key.size < range->prefix.size ? key.size : range->prefix.size};
    return slice_equal(head, buffer_slice(&range->prefix)) &&
           slice_compare(key, buffer_slice(&range->first)) >= 0;
}

bool key_is_shared(Slice key) {
    return slice_starts_with(key, "player/") || slice_starts_with(key, "mailbox/") ||
           slice_starts_with(key, "key/") || slice_starts_with(key, "name/");
}

void store_job_release(StoreJob *job) {
    buffer_free(&job->damage);
    buffer_free(&job->other_catalog_in);
    buffer_free(&job->input);
    buffer_free(&job->notes);
    buffer_free(&job->held_by);
    buffer_free(&job->range.prefix);
    buffer_free(&job->range.first);
    buffer_free(&job->cells);
}

void store_job_destroy(StoreJob *job) {
    store_job_release(job);
    free(job);
}
