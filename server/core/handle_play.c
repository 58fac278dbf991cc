// A player's requests: the shared rules on what is in reach, and opening and closing chests.
#include "events.h"
#include "handlers.h"
#include "rights.h"
#include "state.h"

Reason handle_play(Request *request) {
    Core *core = request->core;
    Reach reach = views_reach(request->connection);
    Play game = {.txn = &core->txn, .catalog = core->catalog, .reach = &reach};
    Reason reason = play(&game, &request->operation);
    request->answer.value = game.value;
    if (reason || game.event.count == 0) {
        return reason;
    }
    if (!events_have_room(core, 1)) {
        return REASON_LIMIT_REACHED;
    }
    event_record(core, EVENT_USED, reach.own->name, NULL, game.event);
    return REASON_OK;
}

Reason handle_open(Request *request) {
    Connection *connection = request->connection;
    Owner *chest = NULL;
    Reason reason = request_owner(request, OWNER_CHEST, request->operation.open.chest, &chest);
    if (reason) {
        return reason;
    }
    // A chest that does not exist has no rights, so the refusal does not tell the two apart.
    if (!right_is_held(request->core, chest, slice_of(connection->claims.name))) {
        return REASON_NOT_ALLOWED;
    }
    View *view = view_of(connection, chest);
    if (view == NULL && connection->view_count == OPEN_CHESTS_MAX) {
        return REASON_LIMIT_REACHED;
    }
    view = view ? view : view_open(connection, chest);
    view->is_due = true;
    request->answer.value = view->handle;
    return REASON_OK;
}

Reason handle_close(Request *request) {
    Connection *connection = request->connection;
    for (size_t i = 0; i < connection->view_count; i++) {
        if (connection->views[i].handle == request->operation.close.chest) {
            view_close(connection, i, REASON_OK);
            return REASON_OK;
        }
    }
    return REASON_NOT_OPEN;
}
