#include "rules/reach.h"

Inventory *reach_inventory(const Reach *reach, int64_t handle) {
    REQUIRE(reach->chest_count <= OPEN_CHESTS_MAX);
    for (size_t i = 0; i < reach->chest_count; i++) {
        if (reach->chests[i].handle == handle) {
            return reach->chests[i].inventory;
        }
    }
    return handle == OWN_INVENTORY ? reach->own : NULL;
}

Permits *reach_permits(const Reach *reach, int64_t handle) {
    for (size_t i = 0; i < reach->chest_count; i++) {
        if (reach->chests[i].handle == handle) {
            return reach->chests[i].permits;
        }
    }
    return NULL;
}

// A container that the layout has lost, or in which an order holds units, exists only while it
// holds something. So one that does not exist is barred just as if it did.
static bool is_barred(const Permits *permits, const Container *container, Slice key) {
    if (container) {
        return container->is_locked || (permits && !permits_allow(permits, container, MAY_VIEW));
    }
    char name[NAME_BYTES_MAX + 1];
    slice_copy_text(key, name, sizeof name);
    return *name == '@' || !(permits_find(permits, name)->verbs & MAY_VIEW);
}

bool reach_is_barred(const Reach *reach, int64_t handle, Slice container) {
    const Inventory *inventory = reach_inventory(reach, handle);
    REQUIRE(inventory != NULL);
    return is_barred(reach_permits(reach, handle), inventory_container(inventory, container),
                     container);
}

Reason inventory_find_slot(const Txn *txn, const Inventory *inventory, Slice container,
                           int64_t slot, SlotRef *ref) {
    *ref = (SlotRef){inventory_container(inventory, container), (uint32_t)slot};
    bool exists = ref->container && ref->container->purpose != PURPOSE_HELD && slot >= 0 &&
                  slot <= SLOT_INDEX_MAX &&
                  (slot < container_capacity(txn, ref->container) || txn_read(txn, *ref).count);
    return exists ? REASON_OK : REASON_NO_SUCH_SLOT;
}

Reason reach_cells(const Reach *reach, const Txn *txn, const Place *places, size_t count,
                   SlotRef *cells) {
    bool is_any_missing = false;
    bool is_any_barred = false;
    for (size_t i = 0; i < count; i++) {
        const Inventory *inventory = reach_inventory(reach, places[i].inventory);
        if (inventory == NULL) {
            return REASON_NOT_OPEN;
        }
        is_any_missing |= inventory_find_slot(txn, inventory, places[i].container, places[i].slot,
                                              &cells[i]) != REASON_OK;
        is_any_barred |= is_barred(reach_permits(reach, places[i].inventory), cells[i].container,
                                   places[i].container);
    }
    if (is_any_barred) {
        return REASON_NOT_ALLOWED;
    }
    return is_any_missing ? REASON_NO_SUCH_SLOT : REASON_OK;
}

Reason reach_find_slot(const Reach *reach, const Txn *txn, Place place, SlotRef *ref) {
    Reason reason = reach_cells(reach, txn, &place, 1, ref);
    if (!reason) {
        *ref = grid_corner_of(txn, *ref);
    }
    return reason;
}
