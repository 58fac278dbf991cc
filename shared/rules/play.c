#include "play.h"

Inventory *reach_inventory(const Reach *reach, int64_t handle) {
    for (size_t i = 0; i < reach->chest_count; i++) {
        if (reach->chests[i].handle == handle) {
            return reach->chests[i].inventory;
        }
    }
    return handle == OWN_INVENTORY ? reach->own : NULL;
}

Reason reach_spot(const Reach *reach, const Txn *txn, Place place, Spot *spot) {
    const Inventory *inventory = reach_inventory(reach, place.inventory);
    if (inventory == NULL) {
        return REASON_NOT_OPEN;
    }
    Container *container = inventory_container(inventory, place.container);
    if (container == NULL || place.slot < 0 || (size_t)place.slot >= container->slots.count) {
        return REASON_NO_SUCH_SLOT;
    }
    *spot = (Spot){container, (uint32_t)place.slot};
    bool has_drained = spot->index >= container->capacity && txn_read(txn, *spot).count == 0;
    return has_drained ? REASON_NO_SUCH_SLOT : REASON_OK;
}

Reason reach_spots(const Reach *reach, const Txn *txn, const Place *places, size_t count,
                   Spot *spots) {
    Reason worst = REASON_OK;
    for (size_t i = 0; i < count && worst != REASON_NOT_OPEN; i++) {
        Reason reason = reach_spot(reach, txn, places[i], &spots[i]);
        worst = reason ? reason : worst;
    }
    return worst;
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
    default:
        return REASON_UNKNOWN_REQUEST;
    }
}

Reason play(Play *game, const Section *operation) {
    size_t mark = txn_mark(game->txn);
    Reason reason = choose(game, operation);
    if (reason) {
        txn_rewind(game->txn, mark);
    }
    return reason;
}
