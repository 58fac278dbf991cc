#include "slots/txn.h"

const Txn CONFIRMED = {.arranged = 0};

Stack txn_read_at(const Txn *txn, size_t mark, SlotRef ref) {
    if (txn->effort) {
        txn->effort->reads++;
    }
    const Container *container = ref.container;
    if (container_is_window(container)) {
        return stack_inside(txn_read_at(txn, mark, container->bag_slot), ref.index);
    }
    if (ref.index >= container->slots.count) {
        return (Stack){0};
    }
    const Slot *slot = &container->slots.at[ref.index];
    uint32_t staged = mark ? slot->staged : 0;
    while (staged > mark) {
        staged = txn->writes.at[staged - 1].shadowed;
    }
    return staged ? txn->writes.at[staged - 1].stack : slot->stack;
}

Stack txn_read(const Txn *txn, SlotRef ref) {
    return txn_read_at(txn, txn->writes.count, ref);
}

static void count_difference(SlotRef ref, Stack before, Stack after) {
    totals_count(&ref.container->staged, ref.container->plan, ref.index, before, -1);
    totals_count(&ref.container->staged, ref.container->plan, ref.index, after, 1);
}

void txn_write(Txn *txn, SlotRef ref, Stack stack) {
    REQUIRE(stack.count >= 0 && stack.count <= COUNT_MAX && (stack.item || !stack.count));
    stack = stack.count ? stack : (Stack){0};
    stack.came_from = 0;
    if (container_is_window(ref.container)) {
        Stack bag = txn_read(txn, ref.container->bag_slot);
        REQUIRE(bag.count == 1);
        bag = stack_with_slot(bag, ref.index, stack);
        txn_write(txn, ref.container->bag_slot, bag);
        stack_release(bag);
        return;
    }
    if (txn->effort) {
        txn->effort->writes++;
    }
    count_difference(ref, txn_read(txn, ref), stack);
    Slot *slot = slot_storage(ref);
    LIST_ADD(txn->writes, (Write){ref, stack_retain(stack), slot->staged});
    slot->staged = (uint32_t)txn->writes.count;
}

size_t txn_mark(const Txn *txn) {
    return txn->writes.count;
}

void txn_rewind(Txn *txn, size_t mark) {
    REQUIRE(mark <= txn_mark(txn));
    while (txn->writes.count > mark) {
        const Write *write = &txn->writes.at[--txn->writes.count];
        slot_storage(write->ref)->staged = write->shadowed;
        count_difference(write->ref, write->stack, txn_read(txn, write->ref));
        stack_release(write->stack);
    }
    txn->arranged = MIN_OF(txn->arranged, mark);
}

void txn_commit(Txn *txn, SlotChanged *changed, void *context) {
    LIST_EACH (i, txn->writes) {
        const Write *write = &txn->writes.at[i];
        Slot *slot = slot_storage(write->ref);
        if (slot->staged == i + 1) {
            slot->staged = 0;
            count_difference(write->ref, write->stack, slot->stack);
            if (!stacks_are_equal(slot->stack, write->stack)) {
                Stack before = stack_retain(slot->stack);
                slot_set(write->ref, write->stack);
                if (changed) {
                    changed(context, write->ref, before);
                }
                stack_release(before);
            }
        }
        stack_release(write->stack);
    }
    txn->writes.count = txn->arranged = 0;
}

void txn_free(Txn *txn) {
    REQUIRE(txn->writes.count == 0);
    free(txn->writes.at);
    *txn = (Txn){0};
}
