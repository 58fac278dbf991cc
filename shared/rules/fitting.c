#include "rules/fitting.h"

#include <string.h>

static bool is_made_for(const Item *item, const char *slot) {
    return (item->equip && strcmp(item->equip, slot) == 0) || names_have(&item->slot_tags, slot);
}

int64_t slot_cap(const Txn *txn, SlotRef ref, Stack units) {
    const Container *container = ref.container;
    const ContainerPlan *plan = container_plan(txn, container);
    if (ref.index >= container_capacity(txn, container) ||
        (container->purpose == PURPOSE_OUTPUT && !txn->may_fill_take_only) ||
        (plan && !kinds_accept(&plan->accepts, units.item)) ||
        (container->inventory->kind == OWNER_CHEST && stack_is_bound(units)) ||
        (container_is_window(container) && stack_depth(units) >= BAG_DEPTH_MAX)) {
        return 0;
    }
    if (container->purpose != PURPOSE_EQUIPMENT) {
        return units.item->max_stack;
    }
    return container_holds_bags(container) ? units.item->opens != NULL
                                           : is_made_for(units.item, slot_name(ref));
}

static int64_t room_by_weight(const Txn *txn, const Container *container, Stack units) {
    const ContainerPlan *plan = container_plan(txn, container);
    int64_t weight = stack_unit_weight(units);
    return plan && plan->max_weight && weight
               ? (plan->max_weight - container_weight(txn, container)) / weight
               : INT64_MAX;
}

static int64_t room_under(const Txn *txn, const Container *container, const Cap *cap,
                          const Item *item) {
    if (cap->is_kind) {
        return item_is_of(item, cap->name)
                   ? cap->most - container_kind_total(txn, container, cap->name)
                   : INT64_MAX;
    }
    return strcmp(cap->name, item->key) == 0 ? cap->most - container_total(txn, container, item)
                                             : INT64_MAX;
}

static int64_t least_of(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t container_room(const Txn *txn, const Container *container, Stack units) {
    const ContainerPlan *plan = container_plan(txn, container);
    int64_t room = room_by_weight(txn, container, units);
    if (container_is_window(container)) {
        room = least_of(room, room_by_weight(txn, container->bag_slot.container, units));
    }
    for (size_t i = 0; plan && i < plan->caps.count; i++) {
        room = least_of(room, room_under(txn, container, &plan->caps.at[i], units.item));
    }
    return room;
}

static bool can_start_stack(const Txn *txn, SlotRef ref, Stack units) {
    const Inventory *inventory = ref.container->inventory;
    return grid_has_room(txn, ref, units) &&
           inventory_stacks(txn, inventory) + stack_bulk(units) <= inventory_stacks_max(inventory);
}

int64_t slot_room(const Txn *txn, SlotRef ref, Stack units) {
    Stack there = txn_read(txn, ref);
    int64_t room = slot_cap(txn, ref, units) - there.count;
    // A placeholder's real cap is unknown, so its stacks never grow.
    if (room <= 0 || !(there.count ? stacks_are_alike(there, units) && !units.item->is_placeholder
                                   : can_start_stack(txn, ref, units))) {
        return 0;
    }
    room = least_of(room, container_room(txn, ref.container, units));
    return room > 0 ? room : 0;
}

Reason slot_refusal(const Txn *txn, SlotRef ref, Stack stack) {
    int64_t cap = slot_cap(txn, ref, stack);
    if (stack.count > cap) {
        return cap ? REASON_OVER_CAP : REASON_NOT_ACCEPTED;
    }
    return stack.count > slot_room(txn, ref, stack) ? REASON_NO_ROOM : REASON_OK;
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
