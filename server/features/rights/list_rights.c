// The query for an owner's rights, a page at a time. It leaves out those that have ended.
#include "access/rights.h"
#include "dispatch/handling.h"
#include "dispatch/paging.h"
#include "documents/world_clock.h"
#include "rights/changes.h"
#include "rights/requests.h"

// A chest's right is void if its player has since been erased. One that must be loaded counts for
// now.
static bool is_in_force(Request *request, const Owner *owner, Slice name, LoadSet *loads) {
    if (!right_is_held(request->engine, owner, name)) {
        return false;
    }
    int64_t generation = 0;
    if (owner_kind(owner) != OWNER_CHEST || slice_starts_with(name, GROUP_HOLDER) ||
        request_generation(request, right_holder(name), loads, &generation) != REASON_OK) {
        return true;
    }
    return generation == right_find(owner, name)->generation;
}

// The next page is asked for by a holder, so a page never ends among the rights of one.
static bool is_full(const NamePage *page, Slice next) {
    return page->count >= PAGE_ENTRIES &&
           !slice_equal(right_holder(page->at[page->count - 1]), right_holder(next));
}

static Reason fill_page(Request *request, const Owner *owner, const char *kind, Slice after,
                        NamePage *page) {
    LoadSet loads = {0};
    bool has_more = false;
    for (const SortedName *right = rights_after(owner, right_name(&(RightName){0}, kind, after));
         right && !has_more && slice_starts_with(sorted_name_text(right), kind);
         right = sorted_name_next(right)) {
        Slice name = sorted_name_text(right);
        if (!is_in_force(request, owner, name, &loads)) {
            continue;
        }
        has_more = is_full(page, name);
        if (!has_more) {
            LIST_ADD(*page, name);
        }
    }
    request->answer.value = has_more;
    return load_set_await(request->engine, &loads, request_waiter(request));
}

static void attach_page(Request *request, const Owner *owner, const char *kind,
                        const NamePage *page) {
    LIST_EACH (i, *page) {
        const Right *right = right_find(owner, page->at[i]);
        Terms terms = right->terms;
        Slice holder = right_holder(page->at[i]);
        slice_strip(&holder, kind);
        WIRE_PUT(&request->attached, ENTRY, entry, holder,
                 world_clock_seconds_until(request->engine, right->ends_at_ms),
                 .with_session = right->session_size > 0,
                 .verbs = terms.withheld ? MAY_ALL & ~terms.withheld : 0,
                 .container = right_container(page->at[i]), .quota = terms.quota,
                 .period = terms.period);
    }
}

Reason rights_list(Request *request, OwnerName of, const char *kind, Slice after) {
    Owner *owner = NULL;
    Reason reason = request_existing(request, of, VERB_MANAGE, &owner);
    if (reason || access_is_closed(request->engine, owner)) {
        return reason;
    }
    NamePage page = {0};
    reason = fill_page(request, owner, kind, after, &page);
    if (!reason) {
        attach_page(request, owner, kind, &page);
    }
    free(page.at);
    return reason;
}

Reason handle_rights(Request *request) {
    const WireRights *asked = &request->operation.rights;
    return rights_list(request, asked->owner, "", asked->after);
}
