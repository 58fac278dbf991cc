// The operations that put a stack somewhere exact, without the cursor: move and turn.
#include "play.h"

static Reason turn_in_place(Txn *txn, Spot spot) {
    Stack stack = txn_read(txn, spot);
    if (stack.count == 0 || !can_turn(stack.item)) {
        return REASON_OK;
    }
    // Nothing enters the container, so no rule but the grid's has a say.
    txn_write(txn, spot, (Stack){0});
    stack.is_turned = !stack.is_turned;
    bool lies_well = lies_free(txn, spot, stack);
    txn_write(txn, spot, stack);
    return lies_well ? REASON_OK : REASON_NO_ROOM;
}

Reason play_turn(Play *game, const WireTurn *turn) {
    Spot spot;
    Reason reason = reach_spot(game->reach, game->txn, turn->place, &spot);
    return reason ? reason : turn_in_place(game->txn, spot);
}

static bool would_lie_free(Txn *txn, Spot from, Spot to, int64_t portion, bool turn) {
    size_t mark = txn_mark(txn);
    Stack units = take(txn, from, portion);
    units.is_turned ^= turn && can_turn(units.item);
    bool is_free = lies_free(txn, to, units);
    txn_rewind(txn, mark);
    return is_free;
}

Reason move_units(Txn *txn, Spot from, Spot to, int64_t portion, bool turn) {
    Stack source = txn_read(txn, from);
    Stack target = txn_read(txn, to);
    if (spots_are_same(to.container->bag_slot, from) || slot_cap(txn, to, source) == 0) {
        return REASON_NOT_ACCEPTED;
    }
    if (target.count && !stacks_are_alike(target, source)) {
        return portion == source.count ? swap(txn, from, to, turn) : REASON_OCCUPIED;
    }
    if (target.count == 0 && !would_lie_free(txn, from, to, portion, turn)) {
        return REASON_NO_ROOM;
    }
    pour(txn, from, to, portion, turn);
    return REASON_OK;
}

Reason play_move(Play *game, const WireMove *move) {
    Txn *txn = game->txn;
    Spot cells[2];
    Reason reason = reach_cells(game->reach, txn, (Place[]){move->from, move->to}, 2, cells);
    if (reason) {
        return reason;
    }
    Spot from = corner_of(txn, cells[0]);
    Spot to = corner_of(txn, cells[1]);
    int64_t there = txn_read(txn, from).count;
    int64_t portion = MIN_OF(move->count, there);
    if (portion < move->count && !move->up_to) {
        return REASON_NOT_ENOUGH;
    }
    if (portion == 0 || (spots_are_same(from, to) && portion < there)) {
        return REASON_OK;
    }
    if (spots_are_same(from, cells[1])) {
        return move->turn ? turn_in_place(txn, from) : REASON_OK;
    }
    return move_units(txn, from, spots_are_same(from, to) ? cells[1] : to, portion, move->turn);
}
