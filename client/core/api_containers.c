// Reading confirmed containers, as coffer.h offers it.
#include "core/client.h"

_Static_assert((int)COFFER_GRID == (int)SHAPE_GRID, "coffer.h differs from catalog.h");

const CofferContainer *coffer_container(const CofferInventory *inventory, size_t index) {
    for (size_t i = 0; inventory && i < inventory->containers.count; i++) {
        if (container_exists(&CONFIRMED, inventory->containers.at[i]) && index-- == 0) {
            return inventory->containers.at[i];
        }
    }
    return NULL;
}

const CofferContainer *coffer_find_container(const CofferInventory *inventory, const char *key) {
    const Container *found = inventory ? inventory_container(inventory, slice_of(key)) : NULL;
    return found && container_exists(&CONFIRMED, found) ? found : NULL;
}

static const ContainerPlan *rules_of(const Container *container) {
    static const ContainerPlan NONE;
    const ContainerPlan *plan = container ? container_plan(&CONFIRMED, container) : NULL;
    return plan ? plan : &NONE;
}

const char *coffer_container_key(const CofferContainer *container) {
    return container ? container->key : NULL;
}

int64_t coffer_container_capacity(const CofferContainer *container) {
    return container ? container_capacity(&CONFIRMED, container) : 0;
}

int64_t coffer_container_length(const CofferContainer *container) {
    int64_t in_use = container ? container_extent(&CONFIRMED, container) : 0;
    int64_t drawn =
        rules_of(container)->shape == SHAPE_LIST ? 0 : coffer_container_capacity(container);
    return MAX_OF(in_use, drawn);
}

CofferShape coffer_container_shape(const CofferContainer *container) {
    return (CofferShape)rules_of(container)->shape;
}

int64_t coffer_grid_width(const CofferContainer *container) {
    return rules_of(container)->grid[0];
}

static bool find_slot(const Container *container, int64_t index, SlotRef *ref) {
    *ref = (SlotRef){(Container *)container, (uint32_t)index};
    return container && index >= 0 && index <= SLOT_INDEX_MAX;
}

int64_t coffer_grid_corner(const CofferContainer *container, int64_t cell) {
    SlotRef ref;
    return find_slot(container, cell, &ref) ? grid_corner_of(&CONFIRMED, ref).index : cell;
}

double coffer_container_weight(const CofferContainer *container) {
    return container ? public_weight(container_weight(&CONFIRMED, container)) : 0;
}

double coffer_container_max_weight(const CofferContainer *container) {
    return public_weight(rules_of(container)->max_weight);
}

const char *coffer_container_tier(const CofferContainer *container) {
    return container ? tier_at(&rules_of(container)->tiers, container_weight(&CONFIRMED, container))
                     : NULL;
}

const char *coffer_category(const CofferContainer *container, const CofferItem *item) {
    const Names *categories = &rules_of(container)->categories;
    size_t rank = item ? item_rank_in(item, categories) : SIZE_MAX;
    return rank < categories->count ? categories->at[rank] : NULL;
}

bool coffer_container_is_bank(const CofferContainer *container) {
    return container && container->purpose == PURPOSE_BANK;
}

bool coffer_container_is_take_only(const CofferContainer *container) {
    return container && container->purpose == PURPOSE_OUTPUT;
}

bool coffer_container_is_locked(const CofferContainer *container) {
    return container && container->is_locked;
}

CofferStack coffer_container_stack(const CofferContainer *container, int64_t index) {
    SlotRef ref;
    return public_stack(find_slot(container, index, &ref) ? txn_read(&CONFIRMED, ref) : (Stack){0});
}

const char *coffer_slot_name(const CofferContainer *container, int64_t index) {
    SlotRef ref;
    return find_slot(container, index, &ref) ? slot_name(ref) : NULL;
}

int64_t coffer_find_slot(const CofferContainer *container, const char *name) {
    for (int64_t i = 0; coffer_slot_name(container, i); i++) {
        if (slice_is(slice_of(name), coffer_slot_name(container, i))) {
            return i;
        }
    }
    return -1;
}

CofferOrder coffer_order(const CofferInventory *inventory, size_t index) {
    if (inventory == NULL || index >= inventory->orders.count) {
        return (CofferOrder){0};
    }
    const Order *order = &inventory->orders.at[index];
    return (CofferOrder){order->number,    order->recipe,  order->times,
                         order->begins_ms, order->ends_ms, order->is_waiting};
}
