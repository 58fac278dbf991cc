// The query for an owner's rights, a page at a time. It leaves out those that have ended.
#include "access/rights.h"
#include "dispatch/handling.h"
#include "dispatch/paging.h"
#include "documents/world_clock.h"
#include "rights/requests.h"

// A chest's right is void if its player has since been erased. One that must be loaded counts for
// now.
static bool is_in_force(Request *request, const Owner *owner, Slice name, LoadSet *loads) {
    if (!right_is_held(request->engine, owner, name)) {
        return false;
    }
    int64_t generation = 0;
    if (owner_kind(owner) != OWNER_CHEST ||
        request_generation(request, name, loads, &generation) != REASON_OK) {
        return true;
    }
    return generation == right_find(owner, name)->generation;
}

// It finds one more than a page holds, to know whether there is another.
static Reason fill_page(Request *request, const Owner *owner, NamePage *page) {
    LoadSet loads = {0};
    for (const SortedName *right = rights_after(owner, request->operation.rights.after);
         right && page->count <= PAGE_ENTRIES; right = sorted_name_next(right)) {
        if (is_in_force(request, owner, sorted_name_text(right), &loads)) {
            LIST_ADD(*page, sorted_name_text(right));
        }
    }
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
    reason = fill_page(request, owner, &page);
    if (!reason) {
        attach_page(request, owner, &page);
    }
    free(page.at);
    return reason;
}
