// The operations that send a stack away: shift, take all, deposit, discard and drop.
#include "play.h"

static bool wear(Txn *txn, Spot from, const Inventory *inventory) {
    LIST_EACH (i, inventory->containers) {
        Spot spot = {inventory->containers.at[i], 0};
        for (;
             spot.container->purpose == PURPOSE_EQUIPMENT && spot.index < spot.container->capacity;
             spot.index++) {
            if (txn_read(txn, spot).count == 0 && pour(txn, from, spot, 1, false)) {
                return true;
            }
        }
    }
    return false;
}

Reason play_shift(Play *game, const WireShift *shift) {
    Spot spot;
    Reason reason = reach_spot(game->reach, game->txn, shift->place, &spot);
    const Inventory *own = game->reach->own;
    const Inventory *chest = reach_inventory(game->reach, shift->chest);
    if (reason || chest == NULL) {
        return chest ? reason : REASON_NOT_OPEN;
    }
    int64_t count = txn_read(game->txn, spot).count;
    if (spot.container->inventory != own) {
        send_across(game->txn, spot, count, own);
    } else if (chest != own || spot.container->purpose != PURPOSE_STORAGE) {
        send_across(game->txn, spot, count, chest);
    } else if (count && !wear(game->txn, spot, own)) {
        hotbar_shift(game->txn, spot);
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

Reason play_deposit(Play *game, const WireDeposit *asked) {
    const Inventory *chest = reach_inventory(game->reach, asked->chest);
    if (chest == NULL) {
        return REASON_NOT_OPEN;
    }
    deposit(game->txn, game->reach->own, chest, asked->only_known);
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
    if (discard->count > stack.count && !discard->up_to) {
        return REASON_NOT_ENOUGH;
    }
    return destroy_units(game->txn, spot, MIN_OF(discard->count, stack.count));
}

Reason play_drop(Play *game, const WireDrop *drop) {
    Spot spot;
    Reason reason = play_find_carried(game, drop->place, &spot);
    if (reason) {
        return reason;
    }
    Stack stack = txn_read(game->txn, spot);
    if (!stack_can_be_dropped(stack) || stack_is_bound(stack)) {
        return stack_can_be_dropped(stack) ? REASON_NOT_ACCEPTED : REASON_CANNOT_DISCARD;
    }
    if (drop->count > stack.count && !drop->up_to) {
        return REASON_NOT_ENOUGH;
    }
    int64_t count = MIN_OF(drop->count, stack.count);
    if (game->ground == NULL) {
        take(game->txn, spot, MIN_OF(count, PILE_SLOTS * stack.item->max_stack));
        return REASON_OK;
    }
    count = send_across(game->txn, spot, count, game->ground);
    game->event = txn_read(game->txn, (Spot){game->ground->containers.at[0], 0});
    game->event.count = count;
    return count ? REASON_OK : REASON_NO_ROOM;
}
