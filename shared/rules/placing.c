#include "rules/placing.h"

#include "rules/ageing.h"
#include "rules/binding.h"

Stack slot_take(Txn *txn, SlotRef ref, int64_t count) {
    Stack there = slot_peek(txn, ref);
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

Stack stack_numbered(Txn *txn, Stack stack) {
    if (stack.serial == 0 && stack_needs_serial(stack) && txn->last_serial) {
        stack.serial = ++*txn->last_serial;
    }
    return stack;
}

// Gives the stack what it must have in that slot, and takes away what it must not.
static void write_fitted(Txn *txn, SlotRef ref, Stack stack) {
    REQUIRE(stack.count > 0 && stack.item != NULL);
    stack = stack_numbered(txn, stack);
    stack.marks = container_is_carried(ref.container) ? stack.marks : 0;
    stack = container_holds_bags(ref.container) ? stack_retain(stack) : stack_closed(stack);
    txn_write(txn, ref, stack);
    stack_release(stack);
}

void slot_put_regardless(Txn *txn, SlotRef ref, Stack stack) {
    if (!stack_is_perishable(stack)) {
        write_fitted(txn, ref, stack);
        return;
    }
    stack = ageing_on_arrival(txn, ref.container, stack);
    write_fitted(txn, ref, stack);
    stack_release(stack);
}

// The stack with the age that it has once those units have joined it. The caller releases it.
static Stack aged_by_merge(const Txn *txn, SlotRef ref, Stack there, Stack units, int64_t count) {
    if (!stack_is_perishable(there)) {
        return stack_retain(there);
    }
    units.count = count;
    return stack_with_age(there, ageing_on_merge(txn, ref.container, there, units));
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
    bool merges = stack.count > 0;
    if (merges) {
        stack = aged_by_merge(txn, ref, stack, *units, placed);
    } else {
        stack = binding_apply(ref.container, *units);
        stack.count = stack.marks = 0;
        stack.serial = units->count ? 0 : units->serial;
    }
    REQUIRE(stack.item == units->item && placed > 0);
    stack.count += placed;
    stack.marks |= units->count ? 0 : units->marks;
    if (merges) {
        write_fitted(txn, ref, stack);
    } else {
        slot_put_regardless(txn, ref, stack);
    }
    stack_release(stack);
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
    slot_put_regardless(txn, (SlotRef){container, MAX_OF(extent, container->capacity)}, stack);
}

Container *inventory_first_storage(const Inventory *inventory) {
    for (size_t i = 0; i < inventory->first_lost; i++) {
        Container *container = inventory->containers.at[i];
        if (container->purpose == PURPOSE_STORAGE && !container_is_window(container)) {
            return container;
        }
    }
    REQUIRE(inventory->kind != OWNER_PLAYER && inventory->containers.count > 0);
    return inventory->containers.at[0];
}

void inventory_put_past_end(Txn *txn, const Inventory *inventory, Stack stack) {
    REQUIRE(inventory->kind == OWNER_PLAYER);
    container_put_past_end(txn, inventory_first_storage(inventory), stack);
}

Stack stack_revised(Stack stack, Details details) {
    bool was_plain = details_are_plain(stack_details(stack));
    stack = stack_with_details(stack, details);
    // A placeholder's item may well be one that does not stack.
    if (!was_plain && !stack_needs_serial(stack) && !stack.item->is_placeholder) {
        stack.serial = 0;
    }
    return stack;
}

Reason slot_set_details(Txn *txn, SlotRef ref, Details details) {
    Stack stack = txn_read(txn, ref);
    REQUIRE(stack.count > 0);
    int64_t growth = details_data_bytes(details) - details_data_bytes(stack_details(stack));
    if (!inventory_has_room_for_data(txn, ref.container->inventory, growth)) {
        return REASON_NO_ROOM;
    }
    stack = stack_revised(stack, details);
    write_fitted(txn, ref, stack);
    stack_release(stack);
    return REASON_OK;
}

void slot_bind(Txn *txn, SlotRef ref, Slice name) {
    Details details = stack_details(txn_read(txn, ref));
    details.bound_to = name;
    Reason reason = slot_set_details(txn, ref, details);
    REQUIRE(reason == REASON_OK); // a name is no data
}

static bool breaks_without(const Item *item, Slice tag) {
    char name[TAG_NAME_BYTES_MAX + 1];
    slice_copy_text(tag, name, sizeof name);
    return names_have(&item->breaks_at_zero, name);
}

Reason slot_retag(Txn *txn, SlotRef ref, Slice tag, int64_t value) {
    REQUIRE(value >= 0 && value <= COUNT_MAX && txn_read(txn, ref).count > 0);
    Stack stack = txn_read(txn, ref);
    Details details = stack_details(stack);
    if (value == tags_get(details.tags, tag)) {
        return REASON_OK;
    }
    if (value == 0 && breaks_without(stack.item, tag)) {
        return slot_destroy_units(txn, ref, stack.count);
    }
    TagSet tags;
    tags_copy(details.tags, &tags);
    if (!tags_set(&tags, tag, value)) {
        return REASON_LIMIT_REACHED;
    }
    details.tags = tags_of(&tags);
    return slot_set_details(txn, ref, details);
}
