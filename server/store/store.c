#include "store.h"

bool key_range_has(const KeyRange *range, Slice key) {
    Slice head = {key.data, key.size < range->prefix.size ? key.size : range->prefix.size};
    return slice_equal(head, buffer_slice(&range->prefix)) &&
           slice_compare(key, buffer_slice(&range->first)) >= 0;
}

bool key_is_shared(Slice key) {
    return slice_strip(&key, "player/") || slice_strip(&key, "mailbox/") ||
           slice_strip(&key, "key/");
}

void store_job_destroy(StoreJob *job) {
    buffer_free(&job->input);
    buffer_free(&job->notes);
    buffer_free(&job->held_by);
    buffer_free(&job->range.prefix);
    buffer_free(&job->range.first);
    buffer_free(&job->cells);
    free(job);
}
