#include "dispatch/paging.h"

#include "proto/wire_limits.h"

void paging_offer(NamePage *page, Slice name, Slice after) {
    if (slice_compare(name, after) > 0) {
        LIST_ADD(*page, name);
    }
}

static int compare_names(const void *a, const void *b) {
    return slice_compare(*(const Slice *)a, *(const Slice *)b);
}

bool paging_cut(NamePage *page) {
    size_t count = page->count;
    if (count) {
        qsort(page->at, count, sizeof *page->at, compare_names);
    }
    page->count = MIN_OF(count, PAGE_ENTRIES);
    return count > PAGE_ENTRIES;
}
