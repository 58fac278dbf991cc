#include "reach.h"

Inventory *reach_inventory(const Reach *reach, int64_t handle) {
    for (size_t i = 0; i < reach->chest_count; i++) {
        if (reach->chests[i].handle == handle) {
            return reach->chests[i].inventory;
        }
    }
    return handle == OWN_INVENTORY ? reach->own : NULL;
}

Reason inventory_spot(const Txn *txn, const Inventory *inventory, Slice container, int64_t slot,
                      Spot *spot) {
    *spot = (Spot){inventory_container(inventory, container), (uint32_t)slot};
    bool exists = spot->container && slot >= 0 && slot <= SLOT_INDEX_MAX &&
                  (slot < capacity_of(txn, spot->container) || txn_read(txn, *spot).count);
    return exists ? REASON_OK : REASON_NO_SUCH_SLOT;
}

Reason reach_cells(const Reach *reach, const Txn *txn, const Place *places, size_t count,
                   Spot *cells) {
    bool is_any_missing = false;
    bool is_any_locked = false;
    for (size_t i = 0; i < count; i++) {
        const Inventory *inventory = reach_inventory(reach, places[i].inventory);
        if (inventory == NULL) {
            return REASON_NOT_OPEN;
        }
        is_any_missing |= inventory_spot(txn, inventory, places[i].container, places[i].slot,
                                         &cells[i]) != REASON_OK;
        is_any_locked |= cells[i].container && cells[i].container->is_locked;
    }
    return is_any_locked ? REASON_NOT_ALLOWED : is_any_missing ? REASON_NO_SUCH_SLOT : REASON_OK;
}

Reason reach_spot(const Reach *reach, const Txn *txn, Place place, Spot *spot) {
    Reason reason = reach_cells(reach, txn, &place, 1, spot);
    if (!reason) {
        *spot = corner_of(txn, *spot);
    }
    return reason;
}
