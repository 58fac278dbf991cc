#include "txn.h"

static Slot *slot_at(Spot spot) {
    REQUIRE(spot.index < spot.container->slots.count);
    return &spot.container->slots.at[spot.index];
}

Stack txn_read(const Txn *txn, Spot spot) {
    const Slot *slot = slot_at(spot);
    return slot->staged ? txn->writes.at[slot->staged - 1].stack : slot->stack;
}

void txn_write(Txn *txn, Spot spot, Stack stack) {
    REQUIRE(stack.count <= COUNT_MAX && (stack.item || !stack.count));
    Slot *slot = slot_at(spot);
    LIST_ADD(txn->writes, (Write){spot, stack.count ? stack : (Stack){0}, slot->staged});
    slot->staged = (uint32_t)txn->writes.count;
}

size_t txn_mark(const Txn *txn) {
    return txn->writes.count;
}

void txn_rewind(Txn *txn, size_t mark) {
    while (txn->writes.count > mark) {
        const Write *write = &txn->writes.at[--txn->writes.count];
        slot_at(write->spot)->staged = write->shadowed;
    }
}

static bool is_last_write(const Txn *txn, size_t index) {
    return slot_at(txn->writes.at[index].spot)->staged == index + 1;
}

void txn_commit(Txn *txn, void (*changed)(void *context, Spot spot), void *context) {
    LIST_EACH (i, txn->writes) {
        const Write *write = &txn->writes.at[i];
        if (!is_last_write(txn, i)) {
            continue;
        }
        Slot *slot = slot_at(write->spot);
        slot->staged = 0;
        if (slot->stack.item != write->stack.item || slot->stack.count != write->stack.count) {
            spot_set(write->spot, write->stack);
            changed(context, write->spot);
        }
    }
    txn->writes.count = 0;
}

void txn_free(Txn *txn) {
    REQUIRE(txn->writes.count == 0);
    free(txn->writes.at);
    *txn = (Txn){0};
}

int64_t txn_count(const Txn *txn, const Inventory *inventory, const Item *item) {
    int64_t total = inventory_count(inventory, item);
    LIST_EACH (i, txn->writes) {
        const Write *write = &txn->writes.at[i];
        if (write->spot.container->inventory == inventory && is_last_write(txn, i)) {
            Stack before = slot_at(write->spot)->stack;
            total += write->stack.item == item ? write->stack.count : 0;
            total -= before.item == item ? before.count : 0;
        }
    }
    return total;
}
