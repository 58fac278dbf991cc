#include "rules/action.h"

#include "rules/auto_arrange.h"

Reason action_find_carried(const PlayerAction *action, Place place, SlotRef *ref) {
    Reason reason = reach_find_slot(action->reach, action->txn, place, ref);
    if (reason || !container_is_carried(ref->container)) {
        return reason ? reason : REASON_OUT_OF_REACH;
    }
    return txn_read(action->txn, *ref).count ? REASON_OK : REASON_NOT_ENOUGH;
}

static Reason choose(PlayerAction *action, const Section *operation) {
    switch (operation->type) {
    case SECTION_CLICK:
        return action_click(action, &operation->click);
    case SECTION_SHIFT:
        return action_shift(action, &operation->shift);
    case SECTION_GATHER:
        return action_gather(action, &operation->gather);
    case SECTION_DRAG:
        return action_drag(action, &operation->drag);
    case SECTION_MOVE:
        return action_move(action, &operation->move);
    case SECTION_DISCARD:
        return action_discard(action, &operation->discard);
    case SECTION_TAKE_ALL:
        return action_take_all(action, &operation->take_all);
    case SECTION_SORT:
        return action_sort(action, &operation->sort);
    case SECTION_CRAFT:
        return action_craft(action, &operation->craft);
    case SECTION_TURN:
        return action_turn(action, &operation->turn);
    case SECTION_DROP:
        return action_drop(action, &operation->drop);
    case SECTION_USE:
        return action_use(action, &operation->use);
    case SECTION_COMBINE:
        return action_combine(action, &operation->combine);
    case SECTION_BELT:
        return action_belt(action, &operation->belt);
    case SECTION_UNBELT:
        return action_unbelt(action, &operation->unbelt);
    case SECTION_PRESS:
        return action_press(action, &operation->press);
    case SECTION_SELECT:
        return action_select(action, &operation->select);
    case SECTION_HOTBAR_SWAP:
        return action_hotbar_swap(action, &operation->hotbar_swap);
    case SECTION_DEPOSIT:
        return action_deposit(action, &operation->deposit);
    case SECTION_BUY:
        return action_buy(action, &operation->buy);
    case SECTION_SELL:
        return action_sell(action, &operation->sell);
    default:
        return REASON_UNKNOWN_REQUEST;
    }
}

// What lies in a pile expires, so putting it there is as good as discarding it.
static Reason check_piles(const PlayerAction *action, size_t mark) {
    for (size_t i = 0; i < action->reach->chest_count; i++) {
        const Inventory *chest = action->reach->chests[i].inventory;
        Slice name = slice_of(chest->name);
        bool is_pile = slice_strip(&name, PILE_PREFIX);
        for (Walk walk = walk_over(action->txn, chest, PURPOSE_STORAGE);
             is_pile && walk_next(&walk);) {
            Stack was = txn_read_at(action->txn, mark, walk.ref);
            bool has_come = was.item != walk.stack.item || was.serial != walk.stack.serial ||
                            was.count < walk.stack.count;
            if (has_come && !stack_can_be_dropped(walk.stack)) {
                return REASON_CANNOT_DISCARD;
            }
        }
    }
    return REASON_OK;
}

Reason action_run(PlayerAction *action, const Section *operation) {
    size_t mark = txn_mark(action->txn);
    Reason reason = choose(action, operation);
    reason = reason || operation->type == SECTION_SORT ? reason : check_piles(action, mark);
    if (reason) {
        txn_rewind(action->txn, mark);
    } else {
        // A belt slot that the player empties has not lost its stack.
        auto_arrange(action->txn,
                     operation->type != SECTION_BELT && operation->type != SECTION_UNBELT);
    }
    return reason;
}
