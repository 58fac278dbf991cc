#include "rules/allowance.h"

#include "rules/accepting.h"
#include "slots/held.h"

#include <string.h>

// MIN_OF would work out its arguments twice.
static int64_t least_of(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static bool is_bag_of(const Container *inner, const Container *outer) {
    return container_is_window(inner) && inner->bag_slot.container == outer;
}

// With the units that timed crafts have taken from it, or from its open bags.
static int64_t weight_with_held(const Txn *txn, const Container *container) {
    const Inventory *inventory = container->inventory;
    int64_t weight = container_weight(txn, container);
    for (size_t i = inventory->first_lost; i < inventory->containers.count; i++) {
        const Container *origin = held_origin(inventory->containers.at[i]);
        if (origin && (origin == container || is_bag_of(origin, container))) {
            weight += container_weight(txn, inventory->containers.at[i]);
        }
    }
    return weight;
}

static int64_t total_with_held(const Txn *txn, const Container *container, const Cap *cap,
                               const Item *item) {
    const Inventory *inventory = container->inventory;
    int64_t total = container_total_under(txn, container, cap, item);
    for (size_t i = inventory->first_lost; i < inventory->containers.count; i++) {
        if (held_origin(inventory->containers.at[i]) == container) {
            total += container_total_under(txn, inventory->containers.at[i], cap, item);
        }
    }
    return total;
}

// `reserved` is a stack for which room is to stay. It may be empty.
static int64_t room_by_weight(const Txn *txn, const Container *container, Stack units,
                              Stack reserved) {
    const ContainerPlan *plan = container_plan(txn, container);
    int64_t weight = stack_unit_weight(units);
    if (plan == NULL || plan->max_weight == 0 || weight == 0) {
        return COUNT_MAX;
    }
    return (plan->max_weight - weight_with_held(txn, container) - stack_weight(reserved)) / weight;
}

// What a stack adds to the count under one cap.
typedef struct {
    int64_t units;
    const Item *item; // any that counts
} Capped;

bool cap_covers(const Cap *cap, const Item *item) {
    return cap->is_kind ? item_is_of(item, cap->name) : strcmp(cap->name, item->key) == 0;
}

static void count_units(const Cap *cap, const Item *item, int64_t units, Capped *capped) {
    if (units && cap_covers(cap, item)) {
        capped->units += units;
        capped->item = item;
    }
}

static void count_capped(const Cap *cap, Stack stack, bool looks_inside, Capped *capped) {
    count_units(cap, stack.item, stack.count, capped);
    const Tally *packed = stack_packed(looks_inside && stack.count ? stack : (Stack){0});
    for (uint32_t line = 0; line < packed->room; line++) {
        count_units(cap, packed->lines[line].item, packed->lines[line].total, capped);
    }
}

static int64_t room_under(const Txn *txn, const Container *container, const Cap *cap, Stack units,
                          Stack reserved) {
    Capped each = {0};
    Capped kept = {0};
    units.count = 1;
    count_capped(cap, units, !container_holds_bags(container), &each);
    if (each.units == 0) {
        return COUNT_MAX;
    }
    count_capped(cap, reserved, !container_holds_bags(container), &kept);
    int64_t held = total_with_held(txn, container, cap, each.item);
    return (cap->most - held - kept.units) / each.units;
}

static int64_t room_by_caps(const Txn *txn, const Container *container, Stack units,
                            Stack reserved) {
    const ContainerPlan *plan = container_plan(txn, container);
    int64_t room = COUNT_MAX;
    for (size_t i = 0; plan && i < plan->caps.count; i++) {
        room = least_of(room, room_under(txn, container, &plan->caps.at[i], units, reserved));
    }
    return room;
}

bool container_caps_refuse_bag(const Txn *txn, const Container *container, Stack bag) {
    return stack_length(bag) && room_by_caps(txn, container, bag, (Stack){0}) <= 0;
}

static int64_t own_room(const Txn *txn, const Container *container, Stack units, Stack reserved) {
    int64_t room = least_of(room_by_weight(txn, container, units, reserved),
                            room_by_caps(txn, container, units, reserved));
    if (container_is_window(container)) {
        room = least_of(room, room_by_weight(txn, container->bag_slot.container, units, reserved));
    }
    return MAX_OF(room, 0);
}

// How many of the units one of a player's containers is fit to carry, but for weight and caps.
// Storage counts even if it is full.
static int64_t places_for(const Txn *txn, Container *container, Stack units) {
    if (container->purpose == PURPOSE_STORAGE) {
        return slot_cap(txn, (SlotRef){container, 0}, units) ? COUNT_MAX : 0;
    }
    int64_t places = 0;
    for (SlotRef ref = {container, 0};
         container->purpose == PURPOSE_EQUIPMENT && ref.index < container->capacity; ref.index++) {
        places += txn_read(txn, ref).count == 0 && slot_cap(txn, ref, units);
    }
    return places;
}

static bool is_accepted_anywhere(const Txn *txn, const Inventory *inventory, Stack units) {
    LIST_EACH (i, inventory->containers) {
        if (places_for(txn, inventory->containers.at[i], units)) {
            return true;
        }
    }
    return false;
}

// What the player's containers would take together, without the one that is `left_out`, and without
// the open bags in `bags_left_out`. Either may be NULL.
static int64_t carried_room(const Txn *txn, const Inventory *inventory, Stack units,
                            const Container *left_out, const Container *bags_left_out) {
    bool heeds_filters = is_accepted_anywhere(txn, inventory, units);
    int64_t total = 0;
    int64_t shared = 0; // what a container's weight leaves for its open bags, which follow it
    for (size_t i = 0; i < inventory->containers.count && total < COUNT_MAX; i++) {
        Container *container = inventory->containers.at[i];
        bool is_storage =
            container->purpose == PURPOSE_STORAGE && container_capacity(txn, container) > 0;
        int64_t places =
            !heeds_filters && is_storage ? COUNT_MAX : places_for(txn, container, units);
        int64_t room = 0;
        if (places && container != left_out && !is_bag_of(container, bags_left_out)) {
            room = least_of(places, own_room(txn, container, units, (Stack){0}));
        }
        if (container_is_window(container)) {
            room = least_of(room, shared);
            shared -= room;
        } else {
            shared = MAX_OF(room_by_weight(txn, container, units, (Stack){0}), 0);
        }
        total += room;
    }
    return least_of(total, COUNT_MAX);
}

// The part of the cursor's stack that only this container has room for.
static Stack reserved_in(const Txn *txn, const Container *container) {
    Stack held = txn_read(txn, inventory_cursor(container->inventory));
    int64_t places = held.count ? places_for(txn, (Container *)container, held) : 0;
    if (places == 0) {
        return (Stack){0};
    }
    int64_t elsewhere = carried_room(txn, container->inventory, held, container, NULL);
    held.count = least_of(MAX_OF(held.count - elsewhere, 0), places);
    return held;
}

// The same for the open bags in a container, which all count towards its weight.
static Stack reserved_in_bags_of(const Txn *txn, const Container *outer) {
    const Inventory *inventory = outer->inventory;
    Stack held = txn_read(txn, inventory_cursor(inventory));
    for (size_t i = 0; held.count && i < inventory->containers.count; i++) {
        Container *bag = inventory->containers.at[i];
        if (is_bag_of(bag, outer) && places_for(txn, bag, held)) {
            int64_t elsewhere = carried_room(txn, inventory, held, outer, outer);
            held.count = MAX_OF(held.count - elsewhere, 0);
            return held;
        }
    }
    return (Stack){0};
}

static int64_t room_beside_cursor(const Txn *txn, const Container *container, Stack units) {
    int64_t room = own_room(txn, container, units, reserved_in(txn, container));
    const Container *outer =
        container_is_window(container) ? container->bag_slot.container : container;
    if (container_holds_bags(outer)) {
        room = least_of(room, room_by_weight(txn, outer, units, reserved_in_bags_of(txn, outer)));
    }
    return MAX_OF(room, 0);
}

int64_t container_allowance(const Txn *txn, const Container *container, Stack units) {
    const Inventory *inventory = container->inventory;
    bool adds_to_load =
        units.came_from < FROM_CARRIED && container_is_carried(container) && inventory->cursor;
    if (!adds_to_load) {
        return own_room(txn, container, units, (Stack){0});
    }
    if (container != inventory->cursor) {
        return room_beside_cursor(txn, container, units);
    }
    int64_t room = carried_room(txn, inventory, units, NULL, NULL);
    return MAX_OF(room - txn_read(txn, inventory_cursor(inventory)).count, 0);
}
