#include "txn.h"

const Txn CONFIRMED = {.settled = 0};

Stack txn_read_at(const Txn *txn, size_t mark, Spot spot) {
    const Container *container = spot.container;
    if (container_is_window(container)) {
        return stack_inside(txn_read_at(txn, mark, container->bag_slot), spot.index);
    }
    if (spot.index >= container->slots.count) {
        return (Stack){0};
    }
    const Slot *slot = &container->slots.at[spot.index];
    uint32_t staged = mark ? slot->staged : 0;
    while (staged > mark) {
        staged = txn->writes.at[staged - 1].shadowed;
    }
    return staged ? txn->writes.at[staged - 1].stack : slot->stack;
}

Stack txn_read(const Txn *txn, Spot spot) {
    return txn_read_at(txn, txn->writes.count, spot);
}

static void count_difference(Spot spot, Stack before, Stack after) {
    load_count(&spot.container->staged, spot.container->plan, spot.index, before, -1);
    load_count(&spot.container->staged, spot.container->plan, spot.index, after, 1);
}

void txn_write(Txn *txn, Spot spot, Stack stack) {
    REQUIRE(stack.count >= 0 && stack.count <= COUNT_MAX && (stack.item || !stack.count));
    stack = stack.count ? stack : (Stack){0};
    if (container_is_window(spot.container)) {
        Stack bag = txn_read(txn, spot.container->bag_slot);
        REQUIRE(bag.count == 1);
        bag = stack_with_slot(bag, spot.index, stack);
        txn_write(txn, spot.container->bag_slot, bag);
        stack_release(bag);
        return;
    }
    count_difference(spot, txn_read(txn, spot), stack);
    Slot *slot = spot_slot(spot);
    LIST_ADD(txn->writes, (Write){spot, stack_retain(stack), slot->staged});
    slot->staged = (uint32_t)txn->writes.count;
}

size_t txn_mark(const Txn *txn) {
    return txn->writes.count;
}

void txn_rewind(Txn *txn, size_t mark) {
    while (txn->writes.count > mark) {
        const Write *write = &txn->writes.at[--txn->writes.count];
        spot_slot(write->spot)->staged = write->shadowed;
        count_difference(write->spot, write->stack, txn_read(txn, write->spot));
        stack_release(write->stack);
    }
    txn->settled = MIN_OF(txn->settled, mark);
}

void txn_commit(Txn *txn, SlotChanged *changed, void *context) {
    LIST_EACH (i, txn->writes) {
        const Write *write = &txn->writes.at[i];
        Slot *slot = spot_slot(write->spot);
        if (slot->staged == i + 1) {
            slot->staged = 0;
            count_difference(write->spot, write->stack, slot->stack);
            if (!stacks_are_equal(slot->stack, write->stack)) {
                Stack before = stack_retain(slot->stack);
                spot_set(write->spot, write->stack);
                if (changed) {
                    changed(context, write->spot, before);
                }
                stack_release(before);
            }
        }
        stack_release(write->stack);
    }
    txn->writes.count = txn->settled = 0;
}

void txn_free(Txn *txn) {
    REQUIRE(txn->writes.count == 0);
    free(txn->writes.at);
    *txn = (Txn){0};
}
