// The requests that make, destroy, open and close chests.
#include "change.h"
#include "handlers.h"
#include "rights.h"
#include "state.h"
#include "views.h"

static void set_publicity(Request *request, const Effect *effect) {
    (void)request;
    effect->owner->is_public = effect->operation.create_chest.is_public;
}

Reason handle_create_chest(Request *request) {
    const WireCreateChest *asked = &request->operation.create_chest;
    const Layout *layout = catalog_chest_layout(request->core->catalog, asked->layout);
    Owner *chest = NULL;
    Slice name = asked->chest;
    Reason reason = slice_strip(&name, PILE_PREFIX) ? REASON_BAD_NAME
                    : asked->layout.size && !layout
                        ? REASON_UNKNOWN_LAYOUT
                        : request_owner(request, OWNER_CHEST, asked->chest, &chest);
    if (reason || chest->inventory) {
        return reason || (asked->if_absent && !chest->is_doomed) ? reason : REASON_ALREADY_EXISTS;
    }
    change_create(request->core, chest,
                  inventory_create_chest(asked->chest, layout, (uint32_t)asked->slots));
    request->answer.value = 1;
    return request_later(request, (Effect){set_publicity, chest});
}

static Reason destroy(Core *core, Owner *chest, bool discards) {
    if (!discards && inventory_stacks(&core->txn, chest->inventory)) {
        return REASON_NOT_EMPTY;
    }
    change_doom(core, chest);
    return REASON_OK;
}

Reason handle_destroy_chest(Request *request) {
    const WireDestroyChest *asked = &request->operation.destroy_chest;
    Owner *chest = NULL;
    Reason reason = request_existing(request, OWNER_CHEST, asked->chest, &chest);
    return reason ? reason : destroy(request->core, chest, asked->discard);
}

Reason handle_destroy_chest_into(Request *request) {
    const WireDestroyChestInto *asked = &request->operation.destroy_chest_into;
    Owner *chest = NULL;
    Owner *heir = NULL;
    Reason reason = request_existing(request, OWNER_CHEST, asked->chest, &chest);
    reason = reason ? reason : request_holder(request, asked->heir, &heir);
    if (!reason && heir != chest &&
        send_all_across(&request->core->txn, chest->inventory, heir->inventory)) {
        return REASON_NO_ROOM;
    }
    return reason ? reason : destroy(request->core, chest, false);
}

static void open_chest(Request *request, const Effect *effect) {
    View *view = view_of(request->connection, effect->owner);
    view = view ? view : view_open(request->connection, effect->owner);
    view->is_due = true;
    view->known = 0;
    request->answer.value = view->handle;
}

Reason handle_open(Request *request) {
    Connection *connection = request->connection;
    Owner *chest = NULL;
    Reason reason = request_owner(request, OWNER_CHEST, request->operation.open.chest, &chest);
    // A chest that does not exist has no rights, so the refusal does not tell the two apart.
    if (reason || !chest_admits(request->core, chest, connection->player)) {
        return reason ? reason : REASON_NOT_ALLOWED;
    }
    if (!view_of(connection, chest) && connection->view_count == OPEN_CHESTS_MAX) {
        return request_limit(request, "open chests", OPEN_CHESTS_MAX);
    }
    return request_later(request, (Effect){open_chest, chest});
}

static void close_chest(Request *request, const Effect *effect) {
    view_close(request->connection, (size_t)effect->number, REASON_OK);
}

Reason handle_close(Request *request) {
    const Connection *connection = request->connection;
    for (size_t i = 0; i < connection->view_count; i++) {
        if (connection->views[i].handle == request->operation.close.chest) {
            return request_later(request, (Effect){close_chest, .number = (int64_t)i});
        }
    }
    return REASON_NOT_OPEN;
}
