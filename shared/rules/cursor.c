// The operations that use the cursor: click, double click and drag.
#include "codec.h"
#include "play.h"

static bool is_same_spot(Spot a, Spot b) {
    return a.container == b.container && a.index == b.index;
}

Reason play_click(Play *game, const WireClick *click) {
    Spot spot;
    Reason reason = reach_spot(game->reach, game->txn, click->place, &spot);
    Spot cursor = inventory_cursor(game->reach->own);
    if (reason || is_same_spot(spot, cursor)) {
        return reason;
    }
    Stack held = txn_read(game->txn, cursor);
    Stack there = txn_read(game->txn, spot);
    if (held.count == 0) {
        pour(game->txn, spot, cursor, click->right ? there.count - there.count / 2 : there.count);
        return REASON_OK;
    }
    if (there.count && there.item != held.item) {
        return swap(game->txn, cursor, spot);
    }
    pour(game->txn, cursor, spot, click->right ? 1 : held.count);
    return slot_cap(spot, held.item) ? REASON_OK : REASON_NOT_ACCEPTED;
}

static void gather_from(Play *game, Spot spot, const Item *item, bool full_stacks) {
    Stack stack = txn_read(game->txn, spot);
    if (stack.item == item && (stack.count >= item->max_stack) == full_stacks) {
        pour(game->txn, spot, inventory_cursor(game->reach->own), stack.count);
    }
}

static void gather_all_from(Play *game, const Inventory *inventory, const Item *item, bool full) {
    for (Walk walk = walk_over(inventory, PURPOSE_STORAGE); walk_next(&walk);) {
        gather_from(game, walk.spot, item, full);
    }
}

Reason play_gather(Play *game, const WireGather *gather) {
    Spot spot;
    Reason reason = reach_spot(game->reach, game->txn, gather->place, &spot);
    const Inventory *own = game->reach->own;
    const Inventory *chest = reach_inventory(game->reach, gather->chest);
    if (reason || chest == NULL) {
        return chest ? reason : REASON_NOT_OPEN;
    }
    const Item *item = txn_read(game->txn, inventory_cursor(own)).item;
    item = item ? item : txn_read(game->txn, spot).item;
    for (int full = 0; item && full <= 1; full++) {
        if (spot.container->purpose == PURPOSE_STORAGE) {
            gather_from(game, spot, item, full);
        }
        gather_all_from(game, own, item, full);
        if (chest != own) {
            gather_all_from(game, chest, item, full);
        }
    }
    return REASON_OK;
}

typedef struct {
    Spot at[DRAG_PLACES_MAX];
    uint32_t count;
} Targets;

// A drag passes over the cursor, slots that it has seen, and slots with another item.
static Reason consider_target(const Play *game, Spot spot, const Item *held, Targets *targets) {
    const Item *there = txn_read(game->txn, spot).item;
    bool passed_over =
        !held || spot.container->purpose == PURPOSE_CURSOR || (there && there != held);
    for (uint32_t i = 0; i < targets->count; i++) {
        passed_over |= is_same_spot(targets->at[i], spot);
    }
    if (passed_over) {
        return REASON_OK;
    }
    targets->at[targets->count++] = spot;
    return slot_cap(spot, held) ? REASON_OK : REASON_NOT_ACCEPTED;
}

Reason play_drag(Play *game, const WireDrag *drag) {
    Spot cursor = inventory_cursor(game->reach->own);
    Stack held = txn_read(game->txn, cursor);
    Place places[DRAG_PLACES_MAX];
    size_t count = 0;
    for (Reader list = reader_of(drag->places.bytes); list.rest.size;) {
        places[count++] = wire_unpack_place(&list);
    }
    Spot spots[DRAG_PLACES_MAX];
    Reason reason = reach_spots(game->reach, game->txn, places, count, spots);
    Targets targets = {.count = 0};
    for (size_t i = 0; i < count && !reason; i++) {
        reason = consider_target(game, spots[i], held.item, &targets);
    }
    if (reason) {
        return reason;
    }
    for (uint32_t i = 0; i < targets.count; i++) {
        pour(game->txn, cursor, targets.at[i], drag->one_each ? 1 : held.count / targets.count);
    }
    return REASON_OK;
}
