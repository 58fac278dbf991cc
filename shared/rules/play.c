#include "play.h"

#include "settle.h"

Reason play_find_carried(const Play *game, Place place, Spot *spot) {
    Reason reason = reach_spot(game->reach, game->txn, place, spot);
    if (reason || !container_is_carried(spot->container)) {
        return reason ? reason : REASON_OUT_OF_REACH;
    }
    return txn_read(game->txn, *spot).count ? REASON_OK : REASON_NOT_ENOUGH;
}

static Reason choose(Play *game, const Section *operation) {
    switch (operation->type) {
    case SECTION_CLICK:
        return play_click(game, &operation->click);
    case SECTION_SHIFT:
        return play_shift(game, &operation->shift);
    case SECTION_GATHER:
        return play_gather(game, &operation->gather);
    case SECTION_DRAG:
        return play_drag(game, &operation->drag);
    case SECTION_MOVE:
        return play_move(game, &operation->move);
    case SECTION_DISCARD:
        return play_discard(game, &operation->discard);
    case SECTION_TAKE_ALL:
        return play_take_all(game, &operation->take_all);
    case SECTION_SORT:
        return play_sort(game, &operation->sort);
    case SECTION_CRAFT:
        return play_craft(game, &operation->craft);
    case SECTION_TURN:
        return play_turn(game, &operation->turn);
    case SECTION_DROP:
        return play_drop(game, &operation->drop);
    case SECTION_USE:
        return play_use(game, &operation->use);
    case SECTION_COMBINE:
        return play_combine(game, &operation->combine);
    case SECTION_BELT:
        return play_belt(game, &operation->belt);
    case SECTION_UNBELT:
        return play_unbelt(game, &operation->unbelt);
    case SECTION_PRESS:
        return play_press(game, &operation->press);
    case SECTION_SELECT:
        return play_select(game, &operation->select);
    case SECTION_HOTBAR_SWAP:
        return play_hotbar_swap(game, &operation->hotbar_swap);
    case SECTION_DEPOSIT:
        return play_deposit(game, &operation->deposit);
    case SECTION_BUY:
        return play_buy(game, &operation->buy);
    case SECTION_SELL:
        return play_sell(game, &operation->sell);
    default:
        return REASON_UNKNOWN_REQUEST;
    }
}

// What lies in a pile expires, so putting it there is as good as discarding it.
static Reason check_piles(const Play *game, size_t mark) {
    for (size_t i = 0; i < game->reach->chest_count; i++) {
        const Inventory *chest = game->reach->chests[i].inventory;
        Slice name = slice_of(chest->name);
        bool is_pile = slice_strip(&name, PILE_PREFIX);
        for (Walk walk = walk_over(game->txn, chest, PURPOSE_STORAGE);
             is_pile && walk_next(&walk);) {
            Stack was = txn_read_at(game->txn, mark, walk.spot);
            bool has_come = was.item != walk.stack.item || was.serial != walk.stack.serial ||
                            was.count < walk.stack.count;
            if (has_come && !stack_can_be_dropped(walk.stack)) {
                return REASON_CANNOT_DISCARD;
            }
        }
    }
    return REASON_OK;
}

Reason play(Play *game, const Section *operation) {
    size_t mark = txn_mark(game->txn);
    Reason reason = choose(game, operation);
    reason = reason || operation->type == SECTION_SORT ? reason : check_piles(game, mark);
    if (reason) {
        txn_rewind(game->txn, mark);
    } else {
        // A belt slot that the player empties has not lost its stack.
        settle(game->txn, operation->type != SECTION_BELT && operation->type != SECTION_UNBELT);
    }
    return reason;
}
