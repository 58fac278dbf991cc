// The operations that take a stack straight from its slot: move, shift, take all and discard.
#include "play.h"

// How many units a request for `count`, or for up to that many, takes from a stack.
static Reason portion_of(Stack stack, int64_t count, bool up_to, uint32_t *portion) {
    *portion = (uint32_t)MIN_OF(count, stack.count);
    return up_to || count <= stack.count ? REASON_OK : REASON_NOT_ENOUGH;
}

Reason play_move(Play *game, const WireMove *move) {
    Spot ends[2];
    Reason reason = reach_spots(game->reach, game->txn, (Place[]){move->from, move->to}, 2, ends);
    if (reason) {
        return reason;
    }
    Spot from = ends[0];
    Spot to = ends[1];
    Stack source = txn_read(game->txn, from);
    Stack target = txn_read(game->txn, to);
    uint32_t portion = 0;
    reason = portion_of(source, move->count, move->up_to, &portion);
    if (reason || portion == 0 || (from.container == to.container && from.index == to.index)) {
        return reason;
    }
    if (slot_cap(to, source.item) == 0) {
        return REASON_NOT_ACCEPTED;
    }
    if (target.count && target.item != source.item) {
        return portion == source.count ? swap(game->txn, from, to) : REASON_OCCUPIED;
    }
    pour(game->txn, from, to, portion);
    return REASON_OK;
}

static void wear(Txn *txn, Spot from, const Inventory *inventory) {
    for (Walk walk = walk_over(inventory, PURPOSE_EQUIPMENT); walk_next(&walk);) {
        if (pour(txn, from, walk.spot, 1)) {
            return;
        }
    }
}

Reason play_shift(Play *game, const WireShift *shift) {
    Spot spot;
    Reason reason = reach_spot(game->reach, game->txn, shift->place, &spot);
    const Inventory *own = game->reach->own;
    const Inventory *chest = reach_inventory(game->reach, shift->chest);
    if (reason || chest == NULL) {
        return chest ? reason : REASON_NOT_OPEN;
    }
    if (spot.container->inventory != own) {
        send_across(game->txn, spot, own);
    } else if (chest != own || spot.container->purpose != PURPOSE_STORAGE) {
        send_across(game->txn, spot, chest);
    } else {
        wear(game->txn, spot, own);
    }
    return REASON_OK;
}

Reason play_take_all(Play *game, const WireTakeAll *take_all) {
    const Inventory *chest = reach_inventory(game->reach, take_all->chest);
    if (chest == NULL) {
        return REASON_NOT_OPEN;
    }
    send_all_across(game->txn, chest, game->reach->own);
    return REASON_OK;
}

Reason play_discard(Play *game, const WireDiscard *discard) {
    Spot spot;
    Reason reason = reach_spot(game->reach, game->txn, discard->place, &spot);
    if (reason) {
        return reason;
    }
    Stack stack = txn_read(game->txn, spot);
    if (stack.count && !stack.item->can_discard) {
        return REASON_CANNOT_DISCARD;
    }
    uint32_t portion = 0;
    reason = portion_of(stack, discard->count, discard->up_to, &portion);
    take(game->txn, spot, portion);
    return reason;
}
