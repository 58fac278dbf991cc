#include "rules/spoil.h"

#include "rules/ageing.h"

typedef struct {
    Txn *txn;
    int64_t until_ms;
    int64_t data_room; // bytes that the inventory may still gain
    Tally *made;
} Spoiling;

// What the stack has become by the end, through any number of products. The caller releases it.
static Stack last_product(Spoiling *job, Stack stack) {
    const Item *item = stack.item;
    Age age = stack_age(stack);
    bool is_turned = stack.is_turned;
    while (item && item->spoils_after_ms && age.time_ms <= job->until_ms) {
        job->txn->now_ms = MAX_OF(job->txn->now_ms, age.time_ms);
        item = item->spoils_into;
        age = item ? age_of_new(item, age.time_ms, age.slowing) : age;
        is_turned = is_turned && item && item_can_turn(item);
    }
    job->data_room += details_data_bytes(stack_details(stack));
    if (item == NULL) {
        return (Stack){0};
    }
    Details details = {item->tags, .bound_to = stack_details(stack).bound_to};
    if (details_data_bytes(details) > job->data_room) {
        details.tags = (Tags){0};
    }
    job->data_room -= details_data_bytes(details);
    tally_add(job->made, item, stack.count);
    Stack units = stack_with_details((Stack){item, stack.count, .is_turned = is_turned}, details);
    Stack product = stack_with_age(units, age);
    stack_release(units);
    return stack_numbered(job->txn, product);
}

// The caller releases it.
static Stack after_spoiling(Spoiling *job, Stack stack) {
    if (stack_first_spoils_ms(stack) > job->until_ms) {
        return stack_retain(stack);
    }
    if (stack_length(stack) == 0) {
        return last_product(job, stack);
    }
    Stack contents[BAG_SLOTS_MAX];
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        contents[i] = after_spoiling(job, stack_inside(stack, i));
    }
    return stack_with_contents(stack, contents, stack_length(stack));
}

void inventory_spoil(Txn *txn, const Inventory *inventory, int64_t until_ms, Tally *made) {
    REQUIRE(txn->arranged == txn_mark(txn) && until_ms < INT64_MAX);
    Spoiling job = {txn, until_ms,
                    inventory_data_bytes_max(inventory) - inventory_data_bytes(txn, inventory),
                    made};
    for (Walk walk = walk_over(txn, inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.ref.container) &&
            stack_first_spoils_ms(walk.stack) <= until_ms) {
            Stack stack = after_spoiling(&job, walk.stack);
            txn_write(txn, walk.ref, stack);
            stack_release(stack);
        }
    }
    // Sorting would merge products, and which ones would depend on when the owner catches up.
    txn->arranged = txn_mark(txn);
}

// An open bag counts with the slot that it lies in.
static bool is_at_outdated_stack(const Walk *walk) {
    return !container_is_window(walk->ref.container) &&
           ageing_is_outdated(walk->txn, walk->ref.container, walk->stack);
}

bool inventory_has_outdated_ages(const Inventory *inventory) {
    for (Walk walk = walk_over(&CONFIRMED, inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (is_at_outdated_stack(&walk)) {
            return true;
        }
    }
    return false;
}

void inventory_update_ages(Txn *txn, const Inventory *inventory) {
    REQUIRE(txn->arranged == txn_mark(txn));
    for (Walk walk = walk_over(txn, inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (is_at_outdated_stack(&walk)) {
            Stack stack = ageing_on_arrival(txn, walk.ref.container, walk.stack);
            txn_write(txn, walk.ref, stack);
            stack_release(stack);
        }
    }
    txn->arranged = txn_mark(txn); // nothing has moved
}
