#include "rules/binding.h"

Slice binding_name_of(const Inventory *inventory) {
    bool goes_by_name = inventory->kind == OWNER_PLAYER && *inventory->own_name == '\0';
    return slice_of(goes_by_name ? inventory->name : inventory->own_name);
}

bool binding_is_at_home(const Inventory *inventory, Slice name) {
    REQUIRE(name.size > 0);
    if (slice_is(name, ERASED_NAME)) {
        return false;
    }
    return slice_is(name, inventory->own_name) ||
           (inventory->kind == OWNER_PLAYER && slice_is(name, inventory->name));
}

bool binding_allows(const Inventory *inventory, Stack stack) {
    // A scratch inventory is nobody's. Its stacks are judged where their bag goes.
    if (stack.count == 0 || !stack_is_bound(stack) || *inventory->name == '\0') {
        return true;
    }
    for (size_t i = 0; stack_bound_name(stack, i); i++) {
        if (!binding_is_at_home(inventory, slice_of(stack_bound_name(stack, i)))) {
            return false;
        }
    }
    return inventory->kind != OWNER_CHEST || !stack_has_bound_item(stack);
}

static bool binds_there(const Container *container, Stack units) {
    if (container->inventory->kind != OWNER_PLAYER) {
        return false;
    }
    switch (units.item->binds) {
    case BINDS_ON_PICKUP:
        return units.came_from == FROM_OUTSIDE;
    case BINDS_ON_EQUIP:
        return container->purpose == PURPOSE_EQUIPMENT && units.came_from != FROM_EQUIPMENT &&
               units.came_from != FROM_UNDO;
    default:
        return false;
    }
}

Slice binding_on_arrival(const Container *container, Stack units) {
    Slice name = stack_details(units).bound_to;
    if (name.size == 0 && binds_there(container, units)) {
        return binding_name_of(container->inventory);
    }
    return name;
}

Stack binding_apply(const Container *container, Stack units) {
    Slice name = binding_on_arrival(container, units);
    bool picks_up_contents = container->inventory->kind == OWNER_PLAYER &&
                             units.came_from == FROM_OUTSIDE && stack_length(units) > 0;
    if (!picks_up_contents) {
        bool is_changed = name.size != stack_details(units).bound_to.size;
        return is_changed ? stack_with_binding(units, name) : stack_retain(units);
    }
    // What is in a bag is not worn, wherever the bag goes.
    const Container *unworn = inventory_cursor(container->inventory).container;
    Stack contents[BAG_SLOTS_MAX];
    for (uint32_t i = 0; i < stack_length(units); i++) {
        Stack inside = stack_inside(units, i);
        contents[i] = inside.count ? binding_apply(unworn, inside) : inside;
    }
    Stack filled = stack_with_contents(units, contents, stack_length(units));
    units = stack_with_binding(filled, name);
    stack_release(filled);
    return units;
}

bool stacks_merge_in(const Container *container, Stack a, Stack b) {
    return stacks_are_alike_but_for_binding(a, b) &&
           (a.item == NULL ||
            slice_equal(binding_on_arrival(container, a), binding_on_arrival(container, b)));
}
