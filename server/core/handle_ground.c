// The requests that make piles and pick them up.
#include "events.h"
#include "handlers.h"
#include "piles.h"
#include "rights.h"
#include "state.h"

Reason handle_drop(Request *request) {
    Core *core = request->core;
    Owner *pile = NULL;
    Reason reason = pile_begin(request->connection, &pile);
    if (reason) {
        return reason;
    }
    Reach reach = views_reach(request->connection);
    Play game = {
        .txn = &core->txn, .catalog = core->catalog, .reach = &reach, .ground = pile->inventory};
    reason = play(&game, &request->operation);
    if (reason || !piles_have_room(core) || !events_have_room(core, 1)) {
        return reason ? reason : REASON_LIMIT_REACHED;
    }
    request->answer.value = pile_finish(core, pile, game.event.item->pile_seconds);
    event_record(core, EVENT_DROPPED, reach.own->name, pile->inventory->name, game.event);
    return right_grant(core, pile, slice_of(reach.own->name), 0);
}

static Reason make_pile(Request *request, Stack units) {
    const WireMakePile *asked = &request->operation.make_pile;
    Core *core = request->core;
    if (stack_is_bound(units) || !piles_have_room(core)) {
        return stack_is_bound(units) ? REASON_NOT_ACCEPTED : REASON_LIMIT_REACHED;
    }
    Owner *pile = NULL;
    Reason reason = pile_begin(request->connection, &pile);
    if (reason) {
        return reason;
    }
    insert(&core->txn, pile->inventory, &units);
    if (units.count) {
        return REASON_NO_ROOM;
    }
    pile->is_public = asked->is_public;
    request->answer.value =
        pile_finish(core, pile, asked->seconds ? asked->seconds : units.item->pile_seconds);
    return REASON_OK;
}

Reason handle_make_pile(Request *request) {
    const WireMakePile *asked = &request->operation.make_pile;
    return request_with_units(request, asked->item, asked->count,
                              asked->has_tags ? &asked->tags : NULL, make_pile);
}

Reason handle_pick_up(Request *request) {
    Core *core = request->core;
    const Inventory *own = request->connection->player->inventory;
    Owner *pile = NULL;
    Reason reason = request_owner(request, OWNER_CHEST, request->operation.pick_up.pile, &pile);
    if (reason || !owner_is_pile(core, pile) || !right_is_held(core, pile, slice_of(own->name))) {
        return reason ? reason : REASON_NOT_ALLOWED;
    }
    request->answer.value = send_all_across(&core->txn, pile->inventory, own);
    return REASON_OK;
}
