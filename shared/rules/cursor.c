// The operations that use the cursor: click, double click and drag.
#include "proto/codec.h"
#include "rules/action.h"
#include "rules/binding.h"

Reason action_click(PlayerAction *action, const WireClick *click) {
    Txn *txn = action->txn;
    SlotRef ref;
    Reason reason = reach_find_slot(action->reach, txn, click->place, &ref);
    SlotRef cursor = inventory_cursor(action->reach->own);
    if (reason || slot_refs_are_equal(ref, cursor)) {
        return reason;
    }
    Stack held = slot_peek(txn, cursor);
    Stack there = slot_peek(txn, ref);
    if (held.count == 0) {
        slot_pour(txn, ref, cursor, click->right ? there.count - there.count / 2 : there.count,
                  false);
        return REASON_OK;
    }
    if (there.count && !stacks_merge_in(ref.container, there, held)) {
        return slots_swap(txn, cursor, ref, false);
    }
    if (slot_cap(txn, ref, held) == 0) {
        return REASON_NOT_ACCEPTED;
    }
    if (there.count == 0 && !slot_is_possible_target(txn, ref, held)) {
        return REASON_NO_ROOM;
    }
    slot_pour(txn, cursor, ref, click->right ? 1 : held.count, false);
    return REASON_OK;
}

// Onto the cursor, as much as may be taken. `unspent` is a copy of the permits over the slot.
static void lift_permitted(PlayerAction *action, SlotRef ref, Permits *unspent) {
    Stack stack = txn_read(action->txn, ref);
    int64_t lifted = slot_pour(action->txn, ref, inventory_cursor(action->reach->own),
                               permits_most_to_take(unspent, ref.container, stack), false);
    permits_note_taken(unspent, ref.container, stack, lifted);
}

static void gather_from(PlayerAction *action, SlotRef ref, Permits *unspent, Stack like,
                        bool full_stacks) {
    Stack stack = slot_peek(action->txn, ref);
    if (stacks_merge_in(action->reach->own->cursor, stack, like) &&
        (stack.count >= like.item->max_stack) == full_stacks) {
        lift_permitted(action, ref, unspent);
    }
}

static void gather_all_from(PlayerAction *action, const Inventory *inventory, Permits *unspent,
                            Stack like, bool full) {
    for (Walk walk = walk_over(action->txn, inventory, PURPOSES_STORED); walk_next(&walk);) {
        gather_from(action, walk.ref, unspent, like, full);
    }
}

Reason action_gather(PlayerAction *action, const WireGather *gather) {
    SlotRef ref;
    Reason reason = reach_find_slot(action->reach, action->txn, gather->place, &ref);
    const Inventory *own = action->reach->own;
    const Inventory *chest = reach_inventory(action->reach, gather->chest);
    if (chest == NULL) {
        return REASON_NOT_OPEN;
    }
    if (reason) {
        return reason;
    }
    bool starts_here = ref.container->purpose & (PURPOSES_STORED | PURPOSE_BANK);
    Stack held = slot_peek(action->txn, inventory_cursor(own));
    Stack like = held.count ? held : slot_peek(action->txn, ref);
    Permits in_chest = permits_copy(reach_permits(action->reach, gather->chest));
    Permits elsewhere = permits_copy(reach_permits(action->reach, gather->place.inventory));
    Permits *here = gather->place.inventory == gather->chest ? &in_chest : &elsewhere;
    if (held.count == 0 && stack_is_special(like) && starts_here) {
        lift_permitted(action, ref, here);
    }
    for (int full = 0; like.count && full <= 1; full++) {
        if (starts_here) {
            gather_from(action, ref, here, like, full);
        }
        gather_all_from(action, own, NULL, like, full);
        if (chest != own) {
            gather_all_from(action, chest, &in_chest, like, full);
        }
    }
    free(in_chest.at);
    free(elsewhere.at);
    return REASON_OK;
}

typedef struct {
    SlotRef at[DRAG_PLACES_MAX];
    uint32_t count;
} Targets;

// A drag passes over the cursor, slots that it has seen, and slots with another item.
static Reason consider_target(const PlayerAction *action, SlotRef ref, Stack held,
                              Targets *targets) {
    Stack there = slot_peek(action->txn, ref);
    bool passed_over = !held.count || ref.container->purpose == PURPOSE_CURSOR ||
                       (there.count && !stacks_merge_in(ref.container, there, held));
    for (uint32_t i = 0; i < targets->count; i++) {
        passed_over |= slot_refs_are_equal(targets->at[i], ref);
    }
    if (passed_over) {
        return REASON_OK;
    }
    targets->at[targets->count++] = ref;
    return slot_cap(action->txn, ref, held) ? REASON_OK : REASON_NOT_ACCEPTED;
}

Reason action_drag(PlayerAction *action, const WireDrag *drag) {
    REQUIRE(drag->places.count <= DRAG_PLACES_MAX);
    SlotRef cursor = inventory_cursor(action->reach->own);
    Stack held = slot_peek(action->txn, cursor);
    Place places[DRAG_PLACES_MAX];
    size_t count = 0;
    for (Packed list = drag->places; list.count;) {
        wire_unpack(&list, FIELD_PLACES, &places[count++]);
    }
    SlotRef cells[DRAG_PLACES_MAX];
    Reason reason = reach_cells(action->reach, action->txn, places, count, cells);
    Targets targets = {.count = 0};
    for (size_t i = 0; i < count && !reason; i++) {
        reason = consider_target(action, grid_corner_of(action->txn, cells[i]), held, &targets);
    }
    for (uint32_t i = 0; i < targets.count && !reason; i++) {
        slot_pour(action->txn, cursor, targets.at[i],
                  drag->one_each ? 1 : held.count / targets.count, false);
    }
    return reason;
}
