// The requests that make, mark, destroy, open and close chests. A chest that still holds something
// is destroyed only if the game says so, or names an heir with room for all of it.
#include "chests/requests.h"
#include "dispatch/handling.h"
#include "replication/views.h"

static void set_publicity(Request *request, const Effect *effect) {
    (void)request;
    effect->owner->is_public = effect->operation.create_chest.is_public;
}

Reason handle_create_chest(Request *request) {
    const WireCreateChest *asked = &request->operation.create_chest;
    if (slice_starts_with(asked->chest, PILE_PREFIX)) {
        return REASON_BAD_NAME;
    }
    const Layout *layout = catalog_chest_layout(request->engine->catalog, asked->layout);
    if (asked->layout.size && layout == NULL) {
        return REASON_UNKNOWN_LAYOUT;
    }
    Owner *chest = NULL;
    Reason reason = request_owner(request, chest_named(asked->chest), VERB_MANAGE, &chest);
    if (reason) {
        return reason;
    }
    if (chest->inventory) {
        return asked->if_absent && !chest->staged.is_destroyed ? REASON_OK : REASON_ALREADY_EXISTS;
    }
    transaction_create_owner(request->engine, chest,
                             inventory_create_chest(asked->chest, layout, (uint32_t)asked->slots));
    request->answer.value = 1;
    return request_later(request, (Effect){set_publicity, chest});
}

static Reason destroy(Request *request, Owner *chest, bool discards) {
    if (!discards && inventory_stacks(request->txn, chest->inventory)) {
        return REASON_NOT_EMPTY;
    }
    transaction_destroy_owner(request->engine, chest);
    return REASON_OK;
}

Reason handle_destroy_chest(Request *request) {
    const WireDestroyChest *asked = &request->operation.destroy_chest;
    Owner *chest = NULL;
    Reason reason = request_existing(request, chest_named(asked->chest), VERB_MANAGE, &chest);
    if (reason) {
        return reason;
    }
    return destroy(request, chest, asked->discard);
}

Reason handle_destroy_chest_into(Request *request) {
    const WireDestroyChestInto *asked = &request->operation.destroy_chest_into;
    Owner *chest = NULL;
    Reason reason = request_existing(request, chest_named(asked->chest), VERB_MANAGE, &chest);
    if (reason) {
        return reason;
    }
    Owner *heir = NULL;
    reason = request_holder(request, asked->heir, VERB_CHANGE, &heir);
    if (reason) {
        return reason;
    }
    if (heir != chest && inventory_send_all(request->txn, chest->inventory, heir->inventory) > 0) {
        return REASON_NO_ROOM;
    }
    return destroy(request, chest, false);
}

Reason handle_assign_chest(Request *request) {
    const WireAssignChest *asked = &request->operation.assign_chest;
    Owner *chest = NULL;
    Reason reason = request_existing(request, chest_named(asked->chest), VERB_MANAGE, &chest);
    if (reason) {
        return reason;
    }
    if (slice_starts_with(asked->chest, PILE_PREFIX)) {
        return REASON_NOT_ALLOWED;
    }
    transaction_set_own_name(request->engine, chest, asked->name);
    return REASON_OK;
}

static void open_chest(Request *request, const Effect *effect) {
    request->answer.value = view_open(request->actor->connection, effect->owner);
}

Reason handle_open(Request *request) {
    Connection *connection = request->actor->connection;
    Owner *chest = NULL;
    // A chest that does not exist has no rights, so the refusal does not tell the two apart.
    Reason reason =
        request_owner(request, chest_named(request->operation.open.chest), VERB_VIEW, &chest);
    if (reason) {
        return reason;
    }
    if (!replica_find_view(connection, chest) &&
        replica_of(connection)->views.count == OPEN_CHESTS_MAX) {
        return request_limit(request, "open chests", OPEN_CHESTS_MAX);
    }
    return request_later(request, (Effect){open_chest, chest});
}

static void close_chest(Request *request, const Effect *effect) {
    view_close(request->actor->connection, (size_t)effect->number, REASON_OK);
}

Reason handle_close(Request *request) {
    const Replica *replica = replica_of(request->actor->connection);
    LIST_EACH (i, replica->views) {
        if (replica->views.at[i].handle == request->operation.close.chest) {
            return request_later(request, (Effect){close_chest, .number = (int64_t)i});
        }
    }
    return REASON_NOT_OPEN;
}

const Feature CHESTS_FEATURE = {.requests = CHESTS_REQUESTS};
