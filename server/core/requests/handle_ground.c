// The requests that make piles and pick them up.
#include "handlers.h"
#include "piles.h"
#include "rights.h"
#include "state.h"

Reason handle_drop(Request *request) {
    Owner *pile = NULL;
    Reason reason = request_pile(request, PILE_SLOTS, &pile);
    if (reason) {
        return reason;
    }
    Reach reach;
    Play game = request_play(request, &reach);
    game.ground = pile->inventory;
    reason = play(&game, &request->operation);
    if (!reason) {
        request_dropped(request, pile, reach.own, game.event.count, 0);
    }
    return reason;
}

static void finish_made(Request *request, const Effect *effect) {
    effect->owner->is_public = effect->operation.make_pile.is_public;
    pile_finish(request->core, effect->owner, effect->number);
}

static Reason make_pile(Request *request, Stack units) {
    int64_t seconds = request->operation.make_pile.seconds;
    Owner *pile = NULL;
    Reason reason = request_pile_of(request, units, &pile);
    if (reason) {
        return reason;
    }
    request->event_count++; // for when it is emptied, which is never refused
    return request_later(request, (Effect){finish_made, pile, .number = seconds});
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
    if (reason || !owner_is_pile(core, pile) ||
        !chest_admits(core, pile, request->connection->player)) {
        return reason ? reason : REASON_NOT_ALLOWED;
    }
    request->answer.value = send_all_across(&core->txn, pile->inventory, own);
    return REASON_OK;
}

Reason handle_collect(Request *request) {
    const WireCollect *asked = &request->operation.collect;
    Core *core = request->core;
    Owner *pile = NULL;
    Owner *player = NULL;
    Reason reason = request_existing(request, OWNER_CHEST, asked->pile, &pile);
    if (reason || !owner_is_pile(core, pile) || pile_has_expired(core, pile)) {
        return reason ? reason : REASON_NO_SUCH_CHEST;
    }
    reason = request_holder(request, (OwnerName){OWNER_PLAYER, asked->player}, &player);
    if (!reason) {
        request->answer.value = send_all_across(&core->txn, pile->inventory, player->inventory);
    }
    return reason;
}
