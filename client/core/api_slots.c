// Reading the confirmed slots, as coffer.h offers it.
#include "client.h"

const CofferInventory *coffer_inventory(const CofferClient *client, int64_t inventory) {
    return reach_inventory(&client->mirror.reach, inventory);
}

CofferStack coffer_confirmed(const CofferClient *client, CofferSlot slot) {
    const Inventory *inventory = coffer_inventory(client, slot.inventory);
    return coffer_container_stack(coffer_find_container(inventory, slot.container), slot.index);
}

int64_t coffer_open_chest(const CofferClient *client, size_t index) {
    const Reach *reach = &client->mirror.reach;
    return index < reach->chest_count ? reach->chests[index].handle : -1;
}

int64_t coffer_find_chest(const CofferClient *client, const char *name) {
    const Reach *reach = &client->mirror.reach;
    for (size_t i = 0; i < reach->chest_count; i++) {
        if (slice_is(slice_of(name), reach->chests[i].inventory->name)) {
            return reach->chests[i].handle;
        }
    }
    return -1;
}

const char *coffer_inventory_name(const CofferInventory *inventory) {
    return inventory ? inventory->name : NULL;
}

int64_t coffer_inventory_revision(const CofferInventory *inventory) {
    return inventory ? inventory->revision : 0;
}

int64_t coffer_count(const CofferInventory *inventory, const CofferItem *item) {
    return inventory && item ? inventory_count(inventory, item) : 0;
}

const CofferContainer *coffer_container(const CofferInventory *inventory, size_t index) {
    return inventory && index < inventory->containers.count ? inventory->containers.at[index]
                                                            : NULL;
}

const CofferContainer *coffer_find_container(const CofferInventory *inventory, const char *key) {
    return inventory ? inventory_container(inventory, slice_of(key)) : NULL;
}

const char *coffer_container_key(const CofferContainer *container) {
    return container ? container->key : NULL;
}

int64_t coffer_container_capacity(const CofferContainer *container) {
    return container ? container->capacity : 0;
}

int64_t coffer_container_length(const CofferContainer *container) {
    return container ? (int64_t)container->slots.count : 0;
}

static bool has_slot(const Container *container, int64_t index) {
    return container && index >= 0 && index < coffer_container_length(container);
}

CofferStack coffer_container_stack(const CofferContainer *container, int64_t index) {
    Stack stack = has_slot(container, index) ? container->slots.at[index].stack : (Stack){0};
    return (CofferStack){stack.item, stack.count};
}

const char *coffer_slot_name(const CofferContainer *container, int64_t index) {
    Spot spot = {(Container *)container, (uint32_t)index};
    return has_slot(container, index) ? spot_slot_name(spot) : NULL;
}

int64_t coffer_find_slot(const CofferContainer *container, const char *name) {
    for (int64_t i = 0; coffer_slot_name(container, i); i++) {
        if (slice_is(slice_of(name), coffer_slot_name(container, i))) {
            return i;
        }
    }
    return -1;
}
