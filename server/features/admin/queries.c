// The game's questions about players and items. Their answers still wait for the commit whose state
// they saw. A count that had to pass over a damaged owner is refused.
#include "admin/requests.h"
#include "dispatch/handling.h"
#include "dispatch/paging.h"
#include "formats/snapshot.h"
#include "replication/recheck.h"

Reason handle_inspect(Request *request) {
    Owner *owner = NULL;
    Reason reason = request_existing(request, request->operation.inspect.owner, VERB_VIEW, &owner);
    if (reason) {
        return reason;
    }
    recheck_banks(request->engine, owner);
    snapshot_put_inventory(&request->attached, OWN_INVENTORY, owner->inventory);
    return REASON_OK;
}

static bool is_owner(const Request *request, Slice key) {
    (void)request;
    return owner_of_key(key, &(OwnerName){0});
}

Reason handle_supply(Request *request) {
    const StoreJob *done = request_finished_scan(request);
    if (done) {
        request->answer.value = done->total;
        return request_check_scan(request, is_owner);
    }
    StoreJob *job = NEW(StoreJob);
    job->visit = owner_count_item;
    job->range.is_everywhere = true;
    buffer_append(&job->input, request->operation.supply.item);
    return request_scan(request, job);
}

Reason handle_online(Request *request) {
    NamePage page = {0};
    MAP_EACH (entry, *connections_all(request->engine)) {
        const Actor *actor = &((const Connection *)map_value(entry))->actor;
        if (actor->player) {
            paging_offer(&page, slice_of(actor->name), request->operation.online.after);
        }
    }
    request->answer.value = paging_cut(&page);
    LIST_EACH (i, page) {
        WIRE_PUT(&request->attached, ENTRY, entry, .name = page.at[i]);
    }
    free(page.at);
    return REASON_OK;
}
