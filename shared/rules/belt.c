#include "rules/belt.h"

#include "rules/action.h"
#include "rules/binding.h"

size_t belt_length(const Inventory *inventory) {
    return inventory->layout && !inventory->is_watched ? inventory->layout->belt.slots.count : 0;
}

uint32_t belt_mark(const Inventory *inventory, int64_t slot) {
    return inventory && slot >= 0 && (uint64_t)slot < belt_length(inventory) ? 1U << slot : 0;
}

static bool belt_accepts(const Inventory *inventory, size_t slot, const Item *item) {
    return slot < belt_length(inventory) &&
           kinds_accept(&inventory->layout->belt.slots.at[slot], item);
}

SlotRef belt_find(const Txn *txn, const Inventory *inventory, uint32_t mark) {
    for (Walk walk = walk_over(txn, inventory, PURPOSES_CARRIED); walk_next(&walk);) {
        if (walk.stack.marks & mark) {
            return walk.ref;
        }
    }
    return (SlotRef){0};
}

SlotRef inventory_hand(const Txn *txn, const Inventory *inventory) {
    return inventory->hotbar ? (SlotRef){inventory->hotbar, inventory_selected(inventory)}
                             : belt_find(txn, inventory, HAND_MARK);
}

static void change_marks(Txn *txn, SlotRef ref, uint32_t removed, uint32_t added) {
    Stack stack = txn_read(txn, ref);
    uint32_t marks = (stack.marks & ~removed) | added;
    REQUIRE(marks == 0 || stack.count > 0); // an empty slot has no marks
    if (marks != stack.marks) {
        stack.marks = marks;
        txn_write(txn, ref, stack);
    }
}

static void unmark_all(Txn *txn, const Inventory *inventory, uint32_t mark) {
    for (Walk walk = walk_over(txn, inventory, PURPOSES_CARRIED); walk_next(&walk);) {
        change_marks(txn, walk.ref, mark, 0);
    }
}

// The item that each slot pointed at.
static void read_items(const Txn *txn, size_t mark, const Inventory *inventory,
                       const Item *items[BELT_SLOTS_MAX]) {
    Walk walk = walk_over(txn, inventory, PURPOSES_CARRIED);
    for (walk.mark = mark; walk_next(&walk);) {
        for (size_t slot = 0; walk.stack.marks >> slot && slot < BELT_SLOTS_MAX; slot++) {
            if (items[slot] == NULL && (walk.stack.marks >> slot & 1)) {
                items[slot] = walk.stack.item;
            }
        }
    }
}

// Points the slot at the first free stack of that item or, with none, of any. Returns its item.
static const Item *fill(Txn *txn, const Inventory *inventory, size_t slot, const Item *item) {
    for (Walk walk = walk_over(txn, inventory, PURPOSE_STORAGE); walk_next(&walk);) {
        Stack stack = walk.stack;
        if ((!item || stack.item == item) && !(stack.marks & BELT_MARKS) &&
            container_is_in_reach(walk.ref.container) &&
            belt_accepts(inventory, slot, stack.item)) {
            change_marks(txn, walk.ref, 0, 1U << slot);
            return stack.item;
        }
    }
    return NULL;
}

void belt_refill(Txn *txn, size_t mark, const Inventory *inventory, bool refills) {
    size_t length = belt_length(inventory);
    if (length == 0) {
        return;
    }
    const Belt *belt = &inventory->layout->belt;
    const Item *before[BELT_SLOTS_MAX] = {0};
    const Item *now[BELT_SLOTS_MAX] = {0};
    read_items(txn, mark, inventory, before);
    read_items(txn, txn_mark(txn), inventory, now);
    for (size_t slot = 0; refills && slot < length; slot++) {
        if (before[slot] && !now[slot] &&
            item_rank_in(before[slot], &belt->refills) < belt->refills.count) {
            now[slot] = fill(txn, inventory, slot, before[slot]);
        }
    }
    for (size_t slot = 0; belt->fills_itself && slot < length; slot++) {
        if (now[slot] == NULL) {
            fill(txn, inventory, slot, NULL);
        }
    }
}

void belt_tidy(Txn *txn, const Inventory *inventory) {
    uint32_t taken = 0;
    for (Walk walk = walk_over(txn, inventory, PURPOSES_CARRIED); walk_next(&walk);) {
        uint32_t allowed = HAND_MARK;
        for (size_t slot = 0; walk.stack.marks && slot < BELT_SLOTS_MAX; slot++) {
            allowed |= (uint32_t)belt_accepts(inventory, slot, walk.stack.item) << slot;
        }
        change_marks(txn, walk.ref, taken | ~allowed, 0);
        taken |= walk.stack.marks & allowed;
    }
}

static Reason check_slot(const PlayerAction *action, int64_t slot) {
    return belt_mark(action->reach->own, slot) ? REASON_OK : REASON_NO_SUCH_SLOT;
}

Reason action_belt(PlayerAction *action, const WireBelt *belt) {
    SlotRef ref;
    Reason reason = reach_find_slot(action->reach, action->txn, belt->place, &ref);
    if (reason) {
        return reason;
    }
    reason = check_slot(action, belt->slot);
    if (reason) {
        return reason;
    }
    reason = action_find_carried(action, belt->place, &ref);
    if (reason) {
        return reason;
    }
    if (!belt_accepts(action->reach->own, (size_t)belt->slot, txn_read(action->txn, ref).item)) {
        return REASON_NOT_ACCEPTED;
    }
    unmark_all(action->txn, action->reach->own, 1U << belt->slot);
    change_marks(action->txn, ref, BELT_MARKS, 1U << belt->slot);
    return REASON_OK;
}

Reason action_unbelt(PlayerAction *action, const WireUnbelt *unbelt) {
    unmark_all(action->txn, action->reach->own, 1U << unbelt->slot);
    return check_slot(action, unbelt->slot);
}

Reason action_press(PlayerAction *action, const WirePress *press) {
    Reason reason = check_slot(action, press->slot);
    SlotRef ref = belt_find(action->txn, action->reach->own, 1U << press->slot);
    if (reason) {
        return reason;
    }
    if (ref.container == NULL) {
        return REASON_NOT_ENOUGH;
    }
    Stack stack = txn_read(action->txn, ref);
    if (stack.item->equip == NULL || !container_is_in_reach(ref.container)) {
        return action_use_slot(action, ref);
    }
    unmark_all(action->txn, action->reach->own, HAND_MARK);
    change_marks(action->txn, ref, 0, ~stack.marks & HAND_MARK);
    bool is_drawn = !(stack.marks & HAND_MARK);
    if (is_drawn && stack.item->binds == BINDS_ON_EQUIP &&
        stack_details(stack).bound_to.size == 0) {
        slot_bind(action->txn, ref, binding_name_of(action->reach->own));
    }
    return REASON_OK;
}
