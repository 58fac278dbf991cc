#include "slots/traits.h"

Stack stack_retain(Stack stack) {
    if (stack.traits) {
        ((Traits *)stack.traits)->references++;
    }
    return stack;
}

void stack_release(Stack stack) {
    Traits *traits = (Traits *)stack.traits;
    if (traits == NULL || --traits->references > 0) {
        return;
    }
    for (uint32_t i = 0; i < traits->length; i++) {
        stack_release(traits->contents[i]);
    }
    totals_free(&traits->totals);
    free(traits);
}

static void add_contents(Traits *traits, const ContainerPlan *plan, uint32_t index, Stack inside) {
    traits->contents[index] = stack_retain(inside);
    totals_count(&traits->totals, plan, index, inside, 1);
    traits->depth = MAX_OF(traits->depth, 1 + stack_depth(inside));
    traits->marks |= inside.marks;
    traits->holds_bound |= stack_is_bound(inside);
    traits->holds_undroppable |= !stack_can_be_dropped(inside);
}

Stack stack_with(Stack stack, const Tags *tags, const Stack *contents, uint32_t length) {
    REQUIRE(contents || length == 0);
    while (length && contents[length - 1].count == 0) {
        length--;
    }
    stack.traits = NULL;
    if (tags->count == 0 && length == 0) {
        return stack;
    }
    Traits *traits = alloc_zeroed(1, sizeof *traits + length * sizeof *contents);
    traits->references = 1;
    traits->tags = *tags;
    traits->length = length;
    for (uint32_t i = 0; i < length; i++) {
        if (contents[i].count) {
            add_contents(traits, stack.item->opens, i, contents[i]);
        }
    }
    stack.traits = traits;
    return stack;
}

Stack stack_with_tags(Stack stack, const Tags *tags) {
    return stack_with(stack, tags, stack.traits ? stack.traits->contents : NULL,
                      stack_length(stack));
}

Stack stack_with_slot(Stack bag, uint32_t index, Stack inside) {
    REQUIRE(index < BAG_SLOTS_MAX);
    Stack contents[BAG_SLOTS_MAX];
    uint32_t length = MAX_OF(stack_length(bag), index + 1);
    for (uint32_t i = 0; i < length; i++) {
        contents[i] = i == index ? inside : stack_inside(bag, i);
    }
    return stack_with(bag, stack_tags(bag), contents, length);
}

Stack stack_closed(Stack bag) {
    if (bag.traits == NULL || bag.traits->marks == 0) {
        return stack_retain(bag);
    }
    Stack contents[BAG_SLOTS_MAX];
    for (uint32_t i = 0; i < bag.traits->length; i++) {
        contents[i] = bag.traits->contents[i];
        contents[i].marks = 0;
    }
    return stack_with(bag, stack_tags(bag), contents, bag.traits->length);
}

Stack stack_create(const Item *item, int64_t count, const Tags *tags) {
    Stack stack = {.item = item, .count = count};
    tags = tags ? tags : item->tags;
    return tags ? stack_with(stack, tags, NULL, 0) : stack;
}
