// The operations that use the cursor: click, double click and drag.
#include "codec.h"
#include "play.h"

Reason play_click(Play *game, const WireClick *click) {
    Txn *txn = game->txn;
    Spot spot;
    Reason reason = reach_spot(game->reach, txn, click->place, &spot);
    Spot cursor = inventory_cursor(game->reach->own);
    if (reason || spots_are_same(spot, cursor)) {
        return reason;
    }
    Stack held = txn_read(txn, cursor);
    Stack there = txn_read(txn, spot);
    if (held.count == 0) {
        pour(txn, spot, cursor, click->right ? there.count - there.count / 2 : there.count, false);
        return REASON_OK;
    }
    if (there.count && !stacks_are_alike(there, held)) {
        return swap(txn, cursor, spot, false);
    }
    if (slot_cap(txn, spot, held) == 0) {
        return REASON_NOT_ACCEPTED;
    }
    if (there.count == 0 && !lies_free(txn, spot, held)) {
        return REASON_NO_ROOM;
    }
    pour(txn, cursor, spot, click->right ? 1 : held.count, false);
    return REASON_OK;
}

static void gather_from(Play *game, Spot spot, Stack like, bool full_stacks) {
    Stack stack = txn_read(game->txn, spot);
    if (stacks_are_alike(stack, like) && (stack.count >= like.item->max_stack) == full_stacks) {
        pour(game->txn, spot, inventory_cursor(game->reach->own), stack.count, false);
    }
}

static void gather_all_from(Play *game, const Inventory *inventory, Stack like, bool full) {
    for (Walk walk = walk_over(game->txn, inventory, PURPOSES_STORED); walk_next(&walk);) {
        gather_from(game, walk.spot, like, full);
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
    bool starts_here = spot.container->purpose & (PURPOSES_STORED | PURPOSE_BANK);
    Stack held = txn_read(game->txn, inventory_cursor(own));
    Stack like = held.count ? held : txn_read(game->txn, spot);
    if (held.count == 0 && like.traits && starts_here) {
        pour(game->txn, spot, inventory_cursor(own), like.count, false);
    }
    for (int full = 0; like.count && full <= 1; full++) {
        if (starts_here) {
            gather_from(game, spot, like, full);
        }
        gather_all_from(game, own, like, full);
        if (chest != own) {
            gather_all_from(game, chest, like, full);
        }
    }
    return REASON_OK;
}

typedef struct {
    Spot at[DRAG_PLACES_MAX];
    uint32_t count;
} Targets;

// A drag passes over the cursor, slots that it has seen, and slots with another item.
static Reason consider_target(const Play *game, Spot spot, Stack held, Targets *targets) {
    Stack there = txn_read(game->txn, spot);
    bool passed_over = !held.count || spot.container->purpose == PURPOSE_CURSOR ||
                       (there.count && !stacks_are_alike(there, held));
    for (uint32_t i = 0; i < targets->count; i++) {
        passed_over |= spots_are_same(targets->at[i], spot);
    }
    if (passed_over) {
        return REASON_OK;
    }
    targets->at[targets->count++] = spot;
    return slot_cap(game->txn, spot, held) ? REASON_OK : REASON_NOT_ACCEPTED;
}

Reason play_drag(Play *game, const WireDrag *drag) {
    Spot cursor = inventory_cursor(game->reach->own);
    Stack held = txn_read(game->txn, cursor);
    Place places[DRAG_PLACES_MAX];
    size_t count = 0;
    for (Packed list = drag->places; list.count;) {
        wire_unpack(&list, FIELD_PLACES, &places[count++]);
    }
    Spot cells[DRAG_PLACES_MAX];
    Reason reason = reach_cells(game->reach, game->txn, places, count, cells);
    Targets targets = {.count = 0};
    for (size_t i = 0; i < count && !reason; i++) {
        reason = consider_target(game, corner_of(game->txn, cells[i]), held, &targets);
    }
    for (uint32_t i = 0; i < targets.count && !reason; i++) {
        pour(game->txn, cursor, targets.at[i], drag->one_each ? 1 : held.count / targets.count,
             false);
    }
    return reason;
}
