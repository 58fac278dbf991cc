// The requests that make piles and pick them up. What does not fit stays in the pile.
#include "dispatch/handling.h"
#include "ground/piles.h"
#include "ground/requests.h"
#include "rules/bulk_move.h"

Reason handle_drop(Request *request) {
    Owner *pile = NULL;
    Reason reason = pile_create(request, PILE_SLOTS, &pile);
    if (reason) {
        return reason;
    }
    Reach reach;
    PlayerAction action = request_action(request, &reach);
    action.ground = pile->inventory;
    reason = action_run(&action, &request->operation);
    if (reason) {
        return reason;
    }
    pile_finish_dropped(request, pile, reach.own, action.event.count, 0);
    return REASON_OK;
}

static void set_publicity(Request *request, const Effect *effect) {
    (void)request;
    effect->owner->is_public = effect->operation.make_pile.is_public;
}

static Reason make_pile(Request *request, Stack units) {
    Owner *pile = NULL;
    Reason reason = pile_create_of(request, units, &pile);
    if (reason) {
        return reason;
    }
    pile_finish(request, pile, request->operation.make_pile.seconds);
    return request_later(request, (Effect){set_publicity, pile});
}

Reason handle_make_pile(Request *request) {
    const WireMakePile *asked = &request->operation.make_pile;
    return request_with_units(request, NEW_UNITS_OF(asked), make_pile);
}

static Reason put_on_the_ground(Request *request, BulkMove *move) {
    Owner *pile = NULL;
    Reason reason = pile_create(request, SLOTS_MAX, &pile);
    if (reason) {
        return reason;
    }
    Scope ground = scope_of_all(pile->inventory);
    reason = bulk_move_put_down(move, &ground);
    if (reason) {
        return reason;
    }
    // It was made as large as a chest can be, and keeps only the slots that it needs.
    Container *slots = pile->inventory->containers.at[0];
    uint32_t needed = container_extent(move->txn, slots);
    slots->capacity = MAX_OF(needed, PILE_SLOTS);
    pile_finish_dropped(request, pile, move->source, 0, request->operation.spill.seconds);
    return REASON_OK;
}

Reason handle_spill(Request *request) {
    const WireSpill *asked = &request->operation.spill;
    Scope from;
    Reason reason = request_source(request, &asked->from, &asked->keep, &from);
    if (reason) {
        return reason;
    }
    BulkMove move = {request->txn, &asked->keep};
    bulk_move_lift(&move, &from, NULL, COUNT_MAX);
    if (move.units) {
        reason = put_on_the_ground(request, &move);
    }
    return bulk_move_finish(&move, reason);
}

Reason handle_pick_up(Request *request) {
    Owner *pile = NULL;
    Reason reason =
        request_owner(request, chest_named(request->operation.pick_up.pile), VERB_CHANGE, &pile);
    if (reason) {
        return reason;
    }
    if (!owner_is_pile(request->engine, pile)) {
        return REASON_NOT_ALLOWED;
    }
    request->answer.value =
        inventory_send_all(request->txn, pile->inventory, request->actor->player->inventory);
    return REASON_OK;
}

Reason handle_collect(Request *request) {
    const WireCollect *asked = &request->operation.collect;
    Owner *pile = NULL;
    Reason reason = request_existing(request, chest_named(asked->pile), VERB_CHANGE, &pile);
    if (reason) {
        return reason;
    }
    if (!owner_is_pile(request->engine, pile) || pile_has_expired(request->engine, pile)) {
        return REASON_NO_SUCH_CHEST;
    }
    Owner *player = NULL;
    reason = request_holder(request, player_named(asked->player), VERB_CHANGE, &player);
    if (reason) {
        return reason;
    }
    request->answer.value = inventory_send_all(request->txn, pile->inventory, player->inventory);
    return REASON_OK;
}

const Feature GROUND_FEATURE = {
    .requests = GROUND_REQUESTS,
    .timers = (const TimerType *const[]){&PILE_EXPIRY, NULL},
    .gauges = (const Gauge[]){{"piles", "Piles on the ground.", piles_count}, {0}},
    .check_request = piles_check_room,
    .owner_changed = piles_note_if_emptied,
    .committed = piles_follow_commit,
    .owner_leaving = piles_forget,
    .is_closed_to_players = pile_has_expired,
};
