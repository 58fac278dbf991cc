// Requests that only read. Their answers still wait for the commit whose state they saw.
#include "codec.h"
#include "handlers.h"
#include "rights.h"
#include "snapshot.h"
#include "state.h"

#include <string.h>

Reason handle_sync(Request *request) {
    if (request->operation.sync.with_hash) {
        Reach reach = views_reach(request->connection);
        LIST_EACH (i, request->connection->watches) {
            const Watch *watch = &request->connection->watches.at[i];
            reach.watched[reach.watched_count++] = (OpenChest){watch->handle, watch->glimpse};
        }
        request->answer.value = snapshot_hash(&reach);
    }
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

Reason handle_supply(Request *request) {
    Connection *connection = request->connection;
    const StoreJob *done = connection->scan;
    if (done) {
        request->answer.value = done->total;
        return done->failed ? REASON_LOAD_FAILED : REASON_OK;
    }
    StoreJob *job = NEW(StoreJob);
    job->kind = JOB_SCAN;
    job->visit = owner_count_item;
    job->asker = connection->link;
    buffer_append(&job->input, request->operation.supply.item);
    batch_read(request->core, job);
    connection->is_waiting = true;
    return STILL_WAITING;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Reason handle_online(Request *request) {
    LIST(const char *) names = {0};
    MAP_EACH (entry, request->core->connections) {
        const Connection *connection = map_value(entry);
        const char *name = connection->claims.name;
        if (connection->player &&
            slice_compare(slice_of(name), request->operation.online.after) > 0) {
            LIST_ADD(names, name);
        }
    }
    if (names.count) {
        qsort(names.at, names.count, sizeof *names.at, compare_names);
    }
    for (size_t i = 0; i < names.count && i < ONLINE_PAGE; i++) {
        WIRE_PUT(&request->attached, PLAYER, player, .name = slice_of(names.at[i]));
    }
    request->answer.value = (int64_t)names.count;
    free(names.at);
    return REASON_OK;
}
