// Requests that only read. Their answers still wait for the commit whose state they saw.
#include "following.h"
#include "handlers.h"
#include "publish.h"
#include "rights.h"
#include "snapshot.h"
#include "state.h"
#include "views.h"
#include "watching.h"

Reason handle_sync(Request *request) {
    if (request->operation.sync.with_hash) {
        watches_refresh(request->connection); // their snapshot may be waiting with merged answers
        Reach reach = views_reach(request->connection);
        LIST_EACH (i, request->connection->watches) {
            const Watch *watch = &request->connection->watches.at[i];
            reach.watched[reach.watched_count++] = (OpenChest){watch->handle, watch->glimpse};
        }
        reach.followed = follows_list(request->connection);
        reach.followed_count = map_count(&request->connection->follows);
        request->answer.value = snapshot_hash(&reach);
        free(reach.followed);
    }
    return REASON_OK;
}

Reason handle_refresh(Request *request) {
    publish_mark_everything(request->connection);
    follows_mark_whole(request->connection);
    return REASON_OK;
}

Reason handle_inspect(Request *request) {
    OwnerName name = request->operation.inspect.owner;
    Owner *owner = NULL;
    Reason reason = request_existing(request, (OwnerKind)name.kind, name.name, &owner);
    if (!reason) {
        banks_recheck(request->core, owner);
        snapshot_put_inventory(&request->attached, OWN_INVENTORY, owner->inventory);
    }
    return reason;
}

static bool is_owner(const Request *request, Slice key) {
    (void)request;
    return owner_of_key(key, &(OwnerName){0});
}

Reason handle_supply(Request *request) {
    const StoreJob *done = request->connection->scan;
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
