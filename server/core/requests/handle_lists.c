// The queries that answer in pages, ordered by name.
#include "handlers.h"
#include "paging.h"
#include "piles.h"
#include "rights.h"
#include "state.h"

Reason handle_online(Request *request) {
    NamePage page = {0};
    MAP_EACH (entry, request->core->connections) {
        const Connection *connection = map_value(entry);
        if (connection->player) {
            paging_offer(&page, slice_of(connection->claims.name), request->operation.online.after);
        }
    }
    request->answer.value = paging_cut(&page);
    LIST_EACH (i, page) {
        WIRE_PUT(&request->attached, ENTRY, entry, .name = page.at[i]);
    }
    free(page.at);
    return REASON_OK;
}

static int64_t seconds_until(const Core *core, int64_t ends_at_ms) {
    if (ends_at_ms < 0 || ends_at_ms == INT64_MAX) {
        return 0;
    }
    int64_t seconds = (ends_at_ms - core->clock.now_ms + 999) / 1000;
    return MIN_OF(MAX_OF(seconds, 1), UINT32_MAX);
}

// Drops the names whose right was given to a player who has since been erased, as far as it takes
// to fill a page and to know whether there is another.
static Reason drop_erased(Request *request, const Owner *chest, NamePage *page) {
    LoadSet loads = {0};
    size_t kept = 0;
    paging_sort(page);
    for (size_t i = 0; i < page->count && kept <= PAGE_ENTRIES; i++) {
        const Right *right = map_get(&chest->rights, page->at[i]);
        int64_t generation = 0;
        bool is_known = !request_generation(request, page->at[i], &loads, &generation);
        if (!is_known || generation == right->generation) {
            page->at[kept++] = page->at[i];
        }
    }
    page->count = kept;
    return load_set_await(&loads, request->connection);
}

Reason handle_rights(Request *request) {
    const WireRights *asked = &request->operation.rights;
    const Core *core = request->core;
    Owner *owner = NULL;
    Reason reason =
        request_existing(request, (OwnerKind)asked->owner.kind, asked->owner.name, &owner);
    if (reason) {
        return reason;
    }
    NamePage page = {0};
    MAP_EACH (entry, owner->rights) {
        if (right_is_held(core, owner, map_key(entry)) && !pile_has_expired(core, owner)) {
            paging_offer(&page, map_key(entry), asked->after);
        }
    }
    reason = owner_kind(owner) == OWNER_CHEST ? drop_erased(request, owner, &page) : REASON_OK;
    if (reason) {
        free(page.at);
        return reason;
    }
    request->answer.value = paging_cut(&page);
    LIST_EACH (i, page) {
        const Right *right = map_get(&owner->rights, page.at[i]);
        WIRE_PUT(&request->attached, ENTRY, entry, page.at[i],
                 seconds_until(core, right->ends_at_ms), .with_session = right->session_size > 0);
    }
    free(page.at);
    return REASON_OK;
}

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
    job->visit = note_chest;
    job->range.limit = PAGE_ENTRIES + 1;
    owner_key(&job->range.prefix, (OwnerName){OWNER_CHEST, asked->prefix});
    owner_key(&job->range.first, (OwnerName){OWNER_CHEST, asked->after});
    buffer_put(&job->range.first, 0, 1);
    job->total = (int64_t)(job->range.prefix.size - asked->prefix.size);
    return request_scan(request, job);
}

// A pile that has gone since the scan must not look like one without an end.
static int64_t chest_seconds(const Core *core, Slice name) {
    int64_t seconds = seconds_until(core, world_get(core, WORLD_PILES, name));
    return slice_starts_with(name, PILE_PREFIX) ? MAX_OF(seconds, 1) : seconds;
}

Reason handle_chests(Request *request) {
    const Core *core = request->core;
    const StoreJob *done = request->connection->scan;
    if (done == NULL || done->failed) {
        return done ? REASON_LOAD_FAILED : scan_chests(request);
    }
    // A chest that is damaged still exists. Any cells without a header list it as private.
    StoreJob found = {.range = done->range, .total = done->total};
    Cell damaged;
    for (Reader keys = reader_of(buffer_slice(&done->damage)); cell_next(&keys, &damaged);) {
        note_chest(&found, damaged.name, slice_of("?"));
    }
    buffer_append(&found.cells, buffer_slice(&done->cells));
    Buffer ordered = {0};
    cells_settle(&ordered, buffer_slice(&found.cells));
    buffer_free(&found.cells);
    Reader reader = reader_of(buffer_slice(&ordered));
    Cell chest;
    for (size_t count = 0; count < PAGE_ENTRIES && cell_next(&reader, &chest); count++) {
        WIRE_PUT(&request->attached, ENTRY, entry, chest.name, chest_seconds(core, chest.name),
                 .is_public = chest.value.data[0]);
    }
    request->answer.value = reader.rest.size > 0;
    buffer_free(&ordered);
    return REASON_OK;
}
