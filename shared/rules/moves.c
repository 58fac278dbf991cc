// The operations that put a stack somewhere exact, without the cursor: move and turn.
#include "rules/action.h"
#include "rules/binding.h"

static Reason turn_in_place(Txn *txn, SlotRef ref) {
    Stack stack = txn_read(txn, ref);
    if (stack.count == 0 || !item_can_turn(stack.item)) {
        return REASON_OK;
    }
    // Nothing enters the container, so no rule but the grid's has a say.
    txn_write(txn, ref, (Stack){0});
    stack.is_turned = !stack.is_turned;
    bool lies_well = grid_has_room(txn, ref, stack);
    txn_write(txn, ref, stack);
    return lies_well ? REASON_OK : REASON_NO_ROOM;
}

Reason action_turn(PlayerAction *action, const WireTurn *turn) {
    SlotRef ref;
    Reason reason = reach_find_slot(action->reach, action->txn, turn->place, &ref);
    if (reason) {
        return reason;
    }
    return turn_in_place(action->txn, ref);
}

static bool would_lie_free(Txn *txn, SlotRef from, SlotRef to, int64_t portion, bool turn) {
    size_t mark = txn_mark(txn);
    Stack units = slot_take(txn, from, portion);
    units.is_turned ^= turn && item_can_turn(units.item);
    bool is_free = slot_is_possible_target(txn, to, units);
    txn_rewind(txn, mark);
    return is_free;
}

Reason slot_move_units(Txn *txn, SlotRef from, SlotRef to, int64_t portion, bool turn) {
    REQUIRE(portion > 0 && portion <= txn_read(txn, from).count);
    Stack source = slot_peek(txn, from);
    Stack target = slot_peek(txn, to);
    if (slot_refs_are_equal(to.container->bag_slot, from) || slot_cap(txn, to, source) == 0) {
        return REASON_NOT_ACCEPTED;
    }
    if (target.count && !stacks_merge_in(to.container, target, source)) {
        return portion == source.count ? slots_swap(txn, from, to, turn) : REASON_OCCUPIED;
    }
    if (target.count == 0 && !would_lie_free(txn, from, to, portion, turn)) {
        return REASON_NO_ROOM;
    }
    slot_pour(txn, from, to, portion, turn);
    return REASON_OK;
}

Reason action_move(PlayerAction *action, const WireMove *move) {
    Txn *txn = action->txn;
    SlotRef cells[2];
    Reason reason = reach_cells(action->reach, txn, (Place[]){move->from, move->to}, 2, cells);
    if (reason) {
        return reason;
    }
    SlotRef from = grid_corner_of(txn, cells[0]);
    SlotRef to = grid_corner_of(txn, cells[1]);
    int64_t there = txn_read(txn, from).count;
    int64_t portion = MIN_OF(move->count, there);
    if (portion < move->count && !move->up_to) {
        return REASON_NOT_ENOUGH;
    }
    if (portion == 0 || (slot_refs_are_equal(from, to) && portion < there)) {
        return REASON_OK;
    }
    if (slot_refs_are_equal(from, cells[1])) {
        return move->turn ? turn_in_place(txn, from) : REASON_OK;
    }
    return slot_move_units(txn, from, slot_refs_are_equal(from, to) ? cells[1] : to, portion,
                           move->turn);
}
