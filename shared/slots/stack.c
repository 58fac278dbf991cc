#include "slots/traits.h"

// Far above any limit, and low enough for the sum of a whole inventory.
static const int64_t STACK_WEIGHT_MAX = INT64_C(100000000000000);

Details stack_details(Stack stack) {
    return stack.traits ? stack.traits->details : (Details){0};
}

Tags stack_tags(Stack stack) {
    return stack_details(stack).tags;
}

Age stack_age(Stack stack) {
    return stack.traits ? stack.traits->age : (Age){0};
}

int64_t stack_first_spoils_ms(Stack stack) {
    if (stack.traits == NULL) {
        return INT64_MAX;
    }
    // What a changed catalog has left with contents never spoils itself, or they would be lost.
    bool spoils = stack.item->spoils_after_ms && age_is_running(stack.traits->age) &&
                  stack.traits->length == 0;
    return spoils ? stack.traits->age.time_ms : stack.traits->contents_spoil_ms;
}

bool stack_is_special(Stack stack) {
    const Traits *traits = stack.traits;
    return traits &&
           (traits->length || traits->details.bound_to.size || !details_are_plain(traits->details));
}

uint32_t stack_length(Stack stack) {
    return stack.traits ? stack.traits->length : 0;
}

Stack stack_inside(Stack bag, uint32_t index) {
    return index < stack_length(bag) ? bag.traits->contents[index] : (Stack){0};
}

int stack_depth(Stack stack) {
    return stack.traits ? stack.traits->depth : 0;
}

int64_t stack_bulk(Stack stack) {
    return 1 + (stack.traits ? stack.traits->totals.stacks : 0);
}

int64_t stack_data_bytes(Stack stack) {
    return stack.traits ? stack.traits->data_bytes + stack.traits->totals.data_bytes : 0;
}

int64_t stack_unit_weight(Stack stack) {
    return stack.item->weight + (stack.traits ? stack.traits->totals.weight : 0);
}

int64_t stack_weight(Stack stack) {
    int64_t unit = stack.count ? stack_unit_weight(stack) : 0;
    return unit && stack.count > STACK_WEIGHT_MAX / unit ? STACK_WEIGHT_MAX : stack.count * unit;
}

const Tally *stack_packed(Stack bag) {
    static const Tally NOTHING;
    if (stack_length(bag) == 0) {
        return &NOTHING;
    }
    Tally *packed = &((Traits *)bag.traits)->packed;
    if (packed->used == 0) {
        totals_count_contents(packed, bag, 1);
    }
    return packed;
}

const char *stack_bound_name(Stack stack, size_t index) {
    return stack.traits && index < BOUND_NAMES_MAX ? stack.traits->bound_names[index] : NULL;
}

bool stack_has_bound_item(Stack stack) {
    return stack.item->is_bound || (stack.traits && stack.traits->holds_bound_item);
}

bool stack_is_bound(Stack stack) {
    return stack_has_bound_item(stack) || stack_bound_name(stack, 0);
}

bool stack_can_be_dropped(Stack stack) {
    return stack.item->can_discard && !(stack.traits && stack.traits->holds_undroppable);
}

bool stack_needs_serial(Stack stack) {
    return stack.item->max_stack == 1 || !details_are_plain(stack_details(stack));
}

bool stacks_are_alike_but_for_binding(Stack a, Stack b) {
    if (a.item != b.item || (a.traits == NULL && b.traits == NULL)) {
        return a.item == b.item;
    }
    Details of_a = stack_details(a);
    Details of_b = stack_details(b);
    of_b.bound_to = of_a.bound_to;
    return stack_length(a) == 0 && stack_length(b) == 0 &&
           (a.item->merges_tags || details_are_plain(of_a)) && details_compare(of_a, of_b) == 0;
}

bool stacks_are_alike(Stack a, Stack b) {
    return stacks_are_alike_but_for_binding(a, b) &&
           slice_equal(stack_details(a).bound_to, stack_details(b).bound_to);
}

bool stacks_are_equal(Stack a, Stack b) {
    bool are_equal = a.item == b.item && a.count == b.count && a.serial == b.serial &&
                     a.marks == b.marks && a.is_turned == b.is_turned;
    if (!are_equal || a.traits == b.traits) {
        return are_equal;
    }
    are_equal = ages_are_equal(stack_age(a), stack_age(b)) && stack_length(a) == stack_length(b) &&
                details_are_equal(stack_details(a), stack_details(b));
    for (uint32_t i = 0; are_equal && i < stack_length(a); i++) {
        are_equal = stacks_are_equal(stack_inside(a, i), stack_inside(b, i));
    }
    return are_equal;
}
