#include "rules/ageing.h"

static int64_t slowed_by(int64_t slowing, const ContainerPlan *plan) {
    return plan ? MAX_OF(slowing, plan->slowing) : slowing;
}

static int64_t slowing_in(const Txn *txn, const Container *container) {
    int64_t around =
        container_is_window(container) ? slowing_in(txn, container->bag_slot.container) : 1;
    return slowed_by(around, container_plan(txn, container));
}

// Units that have yet to lie in a slot get their first age there.
static Age age_or_first(Stack units, int64_t now_ms, int64_t slowing) {
    Age age = stack_age(units);
    if (age.slowing == SLOWING_OF_NEW_UNITS) {
        return age_of_new(units.item, age.time_ms, slowing);
    }
    return age.slowing ? age : age_of_new(units.item, now_ms, slowing);
}

static Age age_on_arrival(Stack units, int64_t now_ms, int64_t slowing) {
    // A placeholder's item may well spoil, so it keeps what age it has.
    if (units.item->spoils_after_ms == 0 && !units.item->is_placeholder) {
        return (Age){0};
    }
    Age age = age_or_first(units, now_ms, slowing);
    if (age.slowing == 0 || (age_is_running(age) && age.time_ms <= now_ms)) {
        return age;
    }
    return age_with_left(age_left_ms(age, now_ms, slowing), now_ms, slowing);
}

static bool is_settled(Stack stack, int64_t slowing) {
    Slowings settled = stack_settled_under(stack);
    return slowing >= settled.least && slowing <= settled.most;
}

// A bag is walked only if something in it changes.
static Stack arrive(const Txn *txn, Stack stack, int64_t slowing) {
    if (stack.count == 0 || is_settled(stack, slowing)) {
        return stack_retain(stack);
    }
    if (txn->effort) {
        txn->effort->writes++;
    }
    Age age = age_on_arrival(stack, txn->now_ms, slowing);
    if (stack_length(stack) == 0) {
        return stack_with_age(stack, age);
    }
    Stack contents[BAG_SLOTS_MAX];
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        contents[i] = arrive(txn, stack_inside(stack, i), slowed_by(slowing, stack.item->opens));
    }
    Stack filled = stack_with_contents(stack, contents, stack_length(stack));
    stack = stack_with_age(filled, age);
    stack_release(filled);
    return stack;
}

Stack ageing_on_arrival(const Txn *txn, const Container *container, Stack stack) {
    // A scratch inventory is nobody's. Its stacks arrive where their bag does.
    if (*container->inventory->name == '\0') {
        return stack_retain(stack);
    }
    return arrive(txn, stack, slowing_in(txn, container));
}

static bool is_outdated(Stack stack, int64_t slowing) {
    if (stack.count == 0 || is_settled(stack, slowing)) {
        return false;
    }
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        if (is_outdated(stack_inside(stack, i), slowed_by(slowing, stack.item->opens))) {
            return true;
        }
    }
    return stack.item->spoils_after_ms && stack_age(stack).slowing != slowing;
}

bool ageing_is_outdated(const Txn *txn, const Container *container, Stack stack) {
    return is_outdated(stack, slowing_in(txn, container));
}

static int64_t left_of(Stack units, int64_t now_ms, int64_t slowing) {
    return age_left_ms(age_or_first(units, now_ms, slowing), now_ms, slowing);
}

Age ageing_on_merge(const Txn *txn, const Container *container, Stack there, Stack units) {
    REQUIRE(there.item == units.item && there.count > 0 && units.count > 0);
    if (units.item->spoils_after_ms == 0) {
        return (Age){0};
    }
    int64_t slowing = slowing_in(txn, container);
    int64_t of_there = left_of(there, txn->now_ms, slowing);
    int64_t of_units = left_of(units, txn->now_ms, slowing);
    int64_t least = MIN_OF(of_there, of_units);
    int64_t gap = MAX_OF(of_there, of_units) - least;
    int64_t fresher = of_there > of_units ? there.count : units.count;
    int64_t total = there.count + units.count;
    // This is gap * fresher / total, in parts that cannot overflow.
    int64_t mean = least + gap / total * fresher + gap % total * fresher / total;
    return age_with_left(mean, txn->now_ms, slowing);
}
