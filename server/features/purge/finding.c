#include "purge/finding.h"

#include "documents/soundness.h"

enum { SIZE_BYTES = 4 };

void search_destroy(void *search) {
    erasures_free(&((Search *)search)->erasures);
    free(search);
}

// Leaves a cell for each document: its size, or 0 unless it has a name.
static void look_at(StoreJob *job, Slice key, Slice cells) {
    const Search *search = job->result;
    if (cells.size == 0 || !key_range_has(&job->range, key)) {
        return;
    }
    Cleaning cleaning = {.erasures = &search->erasures, .world = search->world};
    uint8_t size[SIZE_BYTES] = {0};
    if (!document_is_sound(search->features, key, cells, STORED_FORMAT)) {
        cell_put(&job->damage, (Cell){key, cells});
    } else if (search->cleaner->has_erased_name(&cleaning, key, cells)) {
        bytes_set(size, MIN_OF(cells.size, UINT32_MAX), sizeof size);
    }
    cell_put(&job->cells, (Cell){key, SLICE_OF_ARRAY(size)});
}

StoreJob *finding_create(Search *search, Slice first) {
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_SCAN, .range.limit = search->cleaner->scanned_at_once, .visit = look_at,
                      .result = search, .release_result = search_destroy};
    buffer_append(&job->range.prefix, slice_of(search->cleaner->prefix));
    buffer_append(&job->range.first, first);
    return job;
}

// A store may give more than the limit, but only up to it are there no gaps. One that has passed
// over a damaged document may give fewer.
bool finding_read(const StoreJob *job, Buffer *found, Buffer *next_first) {
    Buffer ordered = {0};
    cells_normalize(&ordered, buffer_slice(&job->cells));
    Reader documents = reader_of(buffer_slice(&ordered));
    size_t count = 0;
    for (Cell document; count < job->range.limit && cell_next(&documents, &document); count++) {
        if (reader_int(&(Reader){.rest = document.value}, SIZE_BYTES)) {
            cell_put(found, document);
        }
        next_first->size = 0;
        buffer_append(next_first, document.name);
        buffer_put(next_first, 0, 1);
    }
    buffer_free(&ordered);
    return count == job->range.limit || (count > 0 && job->damage.size > 0);
}
