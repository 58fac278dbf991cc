#include "rules/fitting.h"

#include "rules/allowance.h"
#include "rules/binding.h"

Stack slot_peek(const Txn *txn, SlotRef ref) {
    Stack stack = txn_read(txn, ref);
    if (ref.container->inventory->kind != OWNER_PLAYER) {
        stack.came_from = FROM_OUTSIDE;
    } else if (ref.container->purpose == PURPOSE_BANK) {
        stack.came_from = FROM_BANK;
    } else {
        stack.came_from =
            ref.container->purpose == PURPOSE_EQUIPMENT ? FROM_EQUIPMENT : FROM_CARRIED;
    }
    return stack;
}

bool inventory_has_room_for_data(const Txn *txn, const Inventory *inventory, int64_t bytes) {
    return bytes <= 0 ||
           inventory_data_bytes(txn, inventory) + bytes <= inventory_data_bytes_max(inventory);
}

bool inventory_has_room_for_stack(const Txn *txn, const Inventory *inventory, Stack stack) {
    return inventory_stacks(txn, inventory) + stack_bulk(stack) <=
               inventory_stacks_max(inventory) &&
           inventory_has_room_for_data(txn, inventory, stack_data_bytes(stack));
}

static bool can_lie_in(const Txn *txn, SlotRef ref, Stack there, Stack units) {
    if (there.count) {
        // A placeholder's real cap is unknown, so its stacks never grow.
        return stacks_merge_in(ref.container, there, units) && !units.item->is_placeholder;
    }
    return grid_has_room(txn, ref, units) &&
           inventory_has_room_for_stack(txn, ref.container->inventory, units);
}

int64_t slot_room(const Txn *txn, SlotRef ref, Stack units) {
    Stack there = slot_peek(txn, ref);
    int64_t room = slot_cap(txn, ref, units) - there.count;
    if (room <= 0 || !can_lie_in(txn, ref, there, units)) {
        return 0;
    }
    int64_t allowance = container_allowance(txn, ref.container, units);
    return MIN_OF(room, allowance);
}

Reason slot_refusal(const Txn *txn, SlotRef ref, Stack stack) {
    int64_t cap = slot_cap(txn, ref, stack);
    if (stack.count > cap) {
        return cap ? REASON_OVER_CAP : REASON_NOT_ACCEPTED;
    }
    return stack.count > slot_room(txn, ref, stack) ? REASON_NO_ROOM : REASON_OK;
}

bool slot_is_possible_target(const Txn *txn, SlotRef ref, Stack units) {
    return grid_has_room(txn, ref, units) && !container_caps_refuse_bag(txn, ref.container, units);
}

bool grid_has_room(const Txn *txn, SlotRef corner, Stack stack) {
    const ContainerPlan *plan = container_plan(txn, corner.container);
    if (!plan_is_grid(plan)) {
        return true;
    }
    Footprint cells = grid_footprint(plan, corner.index, stack);
    bool is_free = cells.right <= plan->grid[0] && cells.bottom <= plan->grid[1];
    for (uint32_t y = cells.top; is_free && y < cells.bottom; y++) {
        for (uint32_t x = cells.left; is_free && x < cells.right; x++) {
            is_free = !grid_is_covered(txn, (SlotRef){corner.container, y * plan->grid[0] + x});
        }
    }
    return is_free;
}

SlotRef grid_corner_of(const Txn *txn, SlotRef cell) {
    const ContainerPlan *plan = container_plan(txn, cell.container);
    if (!plan_is_grid(plan) || cell.index >= plan->slots || txn_read(txn, cell).count ||
        !grid_is_covered(txn, cell)) {
        return cell;
    }
    uint32_t x = cell.index % plan->grid[0];
    uint32_t y = cell.index / plan->grid[0];
    for (SlotRef corner = {cell.container, 0}; corner.index < cell.index; corner.index++) {
        Stack stack = txn_read(txn, corner);
        Footprint cells = stack.count ? grid_footprint(plan, corner.index, stack) : (Footprint){0};
        if (x >= cells.left && x < cells.right && y < cells.bottom) {
            return corner;
        }
    }
    return cell;
}

bool item_can_turn(const Item *item) {
    return item->size[0] != item->size[1];
}
