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
    FEATURES_CALL(request->engine, put_with_inventory, owner, &request->attached);
    // A call has no connection, over which it would have been told the clock.
    if (request->actor->connection == NULL) {
        WIRE_PUT(&request->attached, CLOCK, clock, .now_ms = request->engine->clock.now_ms);
    }
    return REASON_OK;
}

static bool is_owner(const Request *request, Slice key) {
    (void)request;
    return owner_of_key(key, &(OwnerName){0});
}

Reason handle_recount(Request *request) {
    const StoreJob *done = request_finished_scan(request);
    if (done) {
        request->answer.value = done->total;
        return request_check_scan(request, is_owner);
    }
    StoreJob *job = NEW(StoreJob);
    job->kind = JOB_SCAN;
    job->visit = owner_count_item;
    job->range.is_everywhere = true;
    catalog_put_all_keys(&job->input, request->engine->catalog, request->operation.recount.item);
    return request_scan(request, job);
}

Reason handle_online(Request *request) {
    const SortedName *player =
        sorted_names_after(connections_players(request->engine), request->operation.online.after);
    for (size_t count = 0; player && count < PAGE_ENTRIES; count++) {
        WIRE_PUT(&request->attached, ENTRY, entry, .name = sorted_name_text(player));
        player = sorted_name_next(player);
    }
    request->answer.value = player != NULL;
    return REASON_OK;
}
