#include "store.h"

bool key_range_has(const KeyRange *range, Slice key) {
    Slice head = {key.data, key.size < range->prefix.size ? key.size : range->prefix.size};
    return slice_equal(head, buffer_slice(&range->prefix)) &&
           slice_compare(key, buffer_slice(&range->first)) >= 0;
}

void store_job_destroy(StoreJob *job) {
    buffer_free(&job->input);
    buffer_free(&job->range.prefix);
    buffer_free(&job->range.first);
    buffer_free(&job->cells);
    free(job);
}
