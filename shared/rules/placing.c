#include "rules/placing.h"

Stack slot_take(Txn *txn, SlotRef ref, int64_t count) {
    Stack there = txn_read(txn, ref);
    REQUIRE(count >= 0 && count <= there.count);
    Stack taken = there;
    taken.count = count;
    there.count -= count;
    taken.serial = there.count ? 0 : taken.serial;
    taken.marks = there.count || !container_is_carried(ref.container) ? 0 : taken.marks;
    if (count) {
        txn_write(txn, ref, there);
    }
    return taken;
}

// Gives the stack what it must have in that slot, and takes away what it must not.
static void write_fitted(Txn *txn, SlotRef ref, Stack stack) {
    REQUIRE(stack.count > 0 && stack.item != NULL);
    if (stack.serial == 0 && stack_needs_serial(stack) && txn->last_serial) {
        stack.serial = ++*txn->last_serial;
    }
    stack.marks = container_is_carried(ref.container) ? stack.marks : 0;
    stack = container_holds_bags(ref.container) ? stack_retain(stack) : stack_closed(stack);
    txn_write(txn, ref, stack);
    stack_release(stack);
}

int64_t slot_put(Txn *txn, SlotRef ref, Stack *units) {
    REQUIRE(units->count >= 0);
    int64_t room = units->count ? slot_room(txn, ref, *units) : 0;
    int64_t placed = MIN_OF(room, units->count);
    if (placed == 0) {
        return 0;
    }
    units->count -= placed;
    Stack stack = txn_read(txn, ref);
    if (stack.count == 0) {
        stack = (Stack){.item = units->item,
                        .serial = units->count ? 0 : units->serial,
                        .traits = units->traits,
                        .is_turned = units->is_turned};
    }
    REQUIRE(stack.item == units->item && placed > 0);
    stack.count += placed;
    stack.marks |= units->count ? 0 : units->marks;
    write_fitted(txn, ref, stack);
    return placed;
}

Reason slot_put_whole(Txn *txn, SlotRef ref, Stack stack) {
    Reason reason = slot_refusal(txn, ref, stack);
    if (!reason) {
        slot_put(txn, ref, &stack);
        REQUIRE(stack.count == 0); // slot_refusal and slot_room agree
    }
    return reason;
}

Reason slot_destroy_units(Txn *txn, SlotRef ref, int64_t count) {
    return stack_length(slot_take(txn, ref, count)) ? REASON_NOT_EMPTY : REASON_OK;
}

static Stack turned_if(bool turn, Stack stack) {
    stack.is_turned ^= turn && item_can_turn(stack.item);
    return stack;
}

// Room is judged with the moving units taken out. So if only some fit, it starts again with those.
// If they fall short too, the container is over a limit, and no smaller number would fit either.
int64_t slot_pour(Txn *txn, SlotRef from, SlotRef to, int64_t count, bool turn) {
    REQUIRE(count >= 0);
    int64_t there = txn_read(txn, from).count;
    size_t mark = txn_mark(txn);
    count = MIN_OF(count, there);
    for (int attempt = 0; count && attempt < 2; attempt++, txn_rewind(txn, mark)) {
        Stack units = turned_if(turn, slot_take(txn, from, count));
        count = slot_put(txn, to, &units);
        if (units.count == 0) {
            return count;
        }
    }
    return 0;
}

static bool is_inside(SlotRef ref, SlotRef bag_slot) {
    return slot_refs_are_equal(ref.container->bag_slot, bag_slot);
}

Reason slots_swap(Txn *txn, SlotRef a, SlotRef b, bool turn) {
    REQUIRE(!slot_refs_are_equal(a, b));
    if (is_inside(a, b) || is_inside(b, a) || !slot_cap(txn, b, txn_read(txn, a)) ||
        !slot_cap(txn, a, txn_read(txn, b))) {
        return REASON_NOT_ACCEPTED;
    }
    Stack from_a = turned_if(turn, slot_take(txn, a, txn_read(txn, a).count));
    Stack from_b = slot_take(txn, b, txn_read(txn, b).count);
    if (from_b.count > slot_cap(txn, a, from_b)) {
        return REASON_OVER_CAP;
    }
    Reason reason = slot_put_whole(txn, b, from_a);
    if (reason) {
        return reason;
    }
    return slot_put_whole(txn, a, from_b);
}

void container_put_past_end(Txn *txn, Container *container, Stack stack) {
    REQUIRE(!container_is_window(container));
    uint32_t extent = container_extent(txn, container);
    write_fitted(txn, (SlotRef){container, MAX_OF(extent, container->capacity)}, stack);
}

void inventory_put_past_end(Txn *txn, const Inventory *inventory, Stack stack) {
    REQUIRE(inventory->kind == OWNER_PLAYER);
    Container *const *first = inventory->containers.at;
    while ((*first)->purpose != PURPOSE_STORAGE || container_is_window(*first)) {
        first++;
    }
    container_put_past_end(txn, *first, stack);
}

static int64_t withdraw_from(Txn *txn, Walk walk, Amount amount, bool tagged) {
    while (amount.count && walk_next(&walk)) {
        Stack stack = walk.stack;
        if (stack.item == amount.item && (stack_tags(stack)->count > 0) == tagged &&
            stack_length(stack) == 0) {
            amount.count -= slot_take(txn, walk.ref, MIN_OF(amount.count, stack.count)).count;
        }
    }
    return amount.count;
}

int64_t inventory_withdraw(Txn *txn, const Inventory *inventory, Amount amount, Purpose purposes) {
    REQUIRE(amount.item != NULL && amount.count >= 0);
    for (int tagged = 0; tagged <= 1; tagged++) {
        for (Purpose purpose = PURPOSE_STORAGE; purpose <= PURPOSE_OUTPUT; purpose *= 2) {
            amount.count =
                withdraw_from(txn, walk_over(txn, inventory, purpose & purposes), amount, tagged);
        }
    }
    return amount.count;
}

int64_t slots_withdraw(Txn *txn, Walk slots, Amount amount) {
    amount.count = withdraw_from(txn, slots, amount, false);
    return withdraw_from(txn, slots, amount, true);
}

static bool breaks_without(const Item *item, Slice tag) {
    char name[TAG_NAME_BYTES_MAX + 1];
    slice_copy_text(tag, name, sizeof name);
    return names_have(&item->breaks_at_zero, name);
}

Reason slot_retag(Txn *txn, SlotRef ref, Slice tag, int64_t value) {
    REQUIRE(value >= 0 && value <= COUNT_MAX && txn_read(txn, ref).count > 0);
    Stack stack = txn_read(txn, ref);
    Tags tags = *stack_tags(stack);
    if (value == tags_get(&tags, tag)) {
        return REASON_OK;
    }
    if (value == 0 && breaks_without(stack.item, tag)) {
        return slot_destroy_units(txn, ref, stack.count);
    }
    if (!tags_set(&tags, tag, value)) {
        return REASON_LIMIT_REACHED;
    }
    stack = stack_with_tags(stack, &tags);
    stack.serial = stack_needs_serial(stack) ? stack.serial : 0;
    write_fitted(txn, ref, stack);
    stack_release(stack);
    return REASON_OK;
}
