// The query for an owner's rights, a page at a time. It leaves out those that have ended.
#include "access/rights.h"
#include "dispatch/handling.h"
#include "dispatch/paging.h"
#include "documents/world_clock.h"
#include "rights/requests.h"

// Drops the names whose right was given to a player who has since been erased, as far as it takes
// to fill a page and to know whether there is another.
static Reason drop_erased(Request *request, const Owner *chest, NamePage *page) {
    LoadSet loads = {0};
    size_t kept = 0;
    paging_sort(page);
    for (size_t i = 0; i < page->count && kept <= PAGE_ENTRIES; i++) {
        int64_t generation = 0;
        bool is_known = request_generation(request, page->at[i], &loads, &generation) == REASON_OK;
        if (!is_known || generation == right_find(chest, page->at[i])->generation) {
            page->at[kept++] = page->at[i];
        }
    }
    page->count = kept;
    return load_set_await(request->engine, &loads, request_waiter(request));
}

static void attach_page(Request *request, const Owner *owner, NamePage *page) {
    request->answer.value = paging_cut(page);
    LIST_EACH (i, *page) {
        const Right *right = right_find(owner, page->at[i]);
        WIRE_PUT(&request->attached, ENTRY, entry, page->at[i],
                 world_clock_seconds_until(request->engine, right->ends_at_ms),
                 .with_session = right->session_size > 0);
    }
}

Reason handle_rights(Request *request) {
    const WireRights *asked = &request->operation.rights;
    Owner *owner = NULL;
    Reason reason = request_existing(request, asked->owner, VERB_MANAGE, &owner);
    if (reason || access_is_closed(request->engine, owner)) {
        return reason;
    }
    NamePage page = {0};
    MAP_EACH (entry, *rights_of(owner)) {
        if (right_is_held(request->engine, owner, map_key(entry))) {
            paging_offer(&page, map_key(entry), asked->after);
        }
    }
    if (owner_kind(owner) == OWNER_CHEST) {
        reason = drop_erased(request, owner, &page);
    }
    if (!reason) {
        attach_page(request, owner, &page);
    }
    free(page.at);
    return reason;
}
