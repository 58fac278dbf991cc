// The query for the names of chests, a page at a time. It reads the store, and is refused if that
// fails. A chest that is damaged still exists, and is listed as private.
#include "chests/requests.h"
#include "dispatch/handling.h"
#include "documents/timers.h"
#include "documents/world_clock.h"
#include "ground/piles.h"

// Leaves a cell for each chest: its name, and whether it is public.
static void note_chest(StoreJob *job, Slice key, Slice cells) {
    uint8_t is_public = owner_is_saved_public(cells);
    Slice name = slice_from(key, MIN_OF(key.size, (size_t)job->total));
    if (cells.size && key_range_has(&job->range, key) && is_name(name)) {
        cell_put(&job->cells, (Cell){name, {&is_public, 1}});
    }
}

static Reason scan_chests(Request *request) {
    const WireChests *asked = &request->operation.chests;
    StoreJob *job = NEW(StoreJob);
    job->kind = JOB_SCAN;
    job->visit = note_chest;
    job->range.cell_limit = 2; // the header sorts first, or after a mark of damage
    job->range.limit = PAGE_ENTRIES + 1;
    owner_key(&job->range.prefix, chest_named(asked->prefix));
    owner_key(&job->range.first, chest_named(asked->after));
    buffer_put(&job->range.first, 0, 1);
    job->total = (int64_t)(job->range.prefix.size - asked->prefix.size);
    return request_scan(request, job);
}

// A pile that has gone since the scan must not look like one without an end.
static int64_t chest_seconds(const Engine *engine, Slice name) {
    int64_t seconds = world_clock_seconds_until(engine, timer_due_ms(engine, &PILE_EXPIRY, name));
    return slice_starts_with(name, PILE_PREFIX) ? MAX_OF(seconds, 1) : seconds;
}

Reason handle_chests(Request *request) {
    const StoreJob *done = request_finished_scan(request);
    if (done == NULL) {
        return scan_chests(request);
    }
    if (done->failed) {
        return REASON_LOAD_FAILED;
    }
    StoreJob found = {.range = done->range, .total = done->total};
    Cell damaged;
    for (Reader keys = reader_of(buffer_slice(&done->damage)); cell_next(&keys, &damaged);) {
        note_chest(&found, damaged.name, slice_of("?")); // any cells without a header will do
    }
    buffer_append(&found.cells, buffer_slice(&done->cells));
    Buffer ordered = {0};
    cells_normalize(&ordered, buffer_slice(&found.cells));
    buffer_free(&found.cells);
    Reader reader = reader_of(buffer_slice(&ordered));
    Cell chest;
    for (size_t count = 0; count < PAGE_ENTRIES && cell_next(&reader, &chest); count++) {
        WIRE_PUT(&request->attached, ENTRY, entry, chest.name,
                 chest_seconds(request->engine, chest.name), .is_public = chest.value.data[0]);
    }
    request->answer.value = reader.rest.size > 0;
    buffer_free(&ordered);
    return REASON_OK;
}
