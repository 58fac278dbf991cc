// The operations that spend a stack on an effect: use and combine.
#include "play.h"

Reason play_use_spot(Play *game, Spot spot) {
    Stack stack = txn_read(game->txn, spot);
    if (!container_is_in_reach(spot.container)) {
        return REASON_OUT_OF_REACH;
    }
    if (stack.count == 0 || !stack.item->can_use) {
        return stack.count ? REASON_CANNOT_USE : REASON_NOT_ENOUGH;
    }
    game->event = stack;
    game->event.count = 1;
    game->used = spot;
    return stack.item->is_kept_on_use ? REASON_OK : destroy_units(game->txn, spot, 1);
}

Reason play_use(Play *game, const WireUse *use) {
    Spot spot;
    Reason reason = reach_spot(game->reach, game->txn, use->place, &spot);
    return reason ? reason : play_use_spot(game, spot);
}

static Reason raise_tag(Play *game, const Combine *combine, Spot applied, Spot to) {
    Slice tag = slice_of(combine->raises);
    int64_t before = tags_get(stack_tags(txn_read(game->txn, to)), tag);
    int64_t units = txn_read(game->txn, applied).count;
    game->value = MIN_OF(units, combine->up_to - before);
    if (game->value <= 0) {
        return REASON_NO_ROOM;
    }
    Reason reason = retag(game->txn, to, tag, before + game->value);
    return reason ? reason : destroy_units(game->txn, applied, game->value);
}

static Reason spend_both(Play *game, const Combine *combine, Spot applied, Spot to) {
    Txn *txn = game->txn;
    if (spots_are_same(applied, to) && txn_read(txn, to).count < 2) {
        return REASON_NOT_ENOUGH;
    }
    game->value = !combine->keeps_applied;
    // Both are looked at first, since one may be the only thing inside the other.
    if (stack_length(txn_read(txn, to)) || (game->value && stack_length(txn_read(txn, applied)))) {
        return REASON_NOT_EMPTY;
    }
    take(txn, to, 1);
    take(txn, applied, game->value);
    return REASON_OK;
}

static Reason make(Play *game, const Combine *combine, Spot applied, Spot to) {
    Reason reason = spend_both(game, combine, applied, to);
    for (size_t i = 0; i < combine->makes.count && !reason; i++) {
        Stack units = stack_create(combine->makes.at[i].item, combine->makes.at[i].count, NULL);
        if (i == 0 && txn_read(game->txn, to).count == 0) {
            put(game->txn, to, &units);
        }
        insert(game->txn, game->reach->own, &units);
        stack_release(units);
        reason = units.count ? REASON_NO_ROOM : REASON_OK;
    }
    return reason;
}

Reason play_combine(Play *game, const WireCombine *combine) {
    Spot spots[2];
    Reason reason =
        reach_cells(game->reach, game->txn, (Place[]){combine->applied, combine->to}, 2, spots);
    if (reason || !container_is_carried(spots[0].container) ||
        !container_is_carried(spots[1].container)) {
        return reason ? reason : REASON_OUT_OF_REACH;
    }
    const Item *items[2];
    for (size_t i = 0; i < 2; i++) {
        spots[i] = corner_of(game->txn, spots[i]);
        items[i] = txn_read(game->txn, spots[i]).item;
    }
    for (size_t first = 0; items[0] && items[1] && first < 2; first++) {
        const Combine *found = catalog_combine(game->catalog, items[first], items[!first]);
        if (found) {
            return (found->raises ? raise_tag : make)(game, found, spots[first], spots[!first]);
        }
    }
    return items[0] && items[1] ? REASON_CANNOT_COMBINE : REASON_NOT_ENOUGH;
}
