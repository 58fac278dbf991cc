#include "slots/traits.h"

#include <string.h>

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
    data_release(traits->details.data);
    totals_free(&traits->totals);
    tally_free(&traits->packed);
    free(traits);
}

static void add_bound_name(Traits *traits, const char *name) {
    for (size_t i = 0; i < BOUND_NAMES_MAX; i++) {
        if (traits->bound_names[i] == NULL || strcmp(traits->bound_names[i], name) == 0) {
            traits->bound_names[i] = name;
            return;
        }
    }
}

static const Slowings ANY_SLOWING = {1, SLOWING_STOPPED};
static const Slowings NO_SLOWING = {SLOWING_STOPPED, 0};

static Slowings common_slowings(Slowings a, Slowings b) {
    return (Slowings){MAX_OF(a.least, b.least), MIN_OF(a.most, b.most)};
}

static Slowings own_slowings(Stack stack) {
    int64_t slowing = stack_age(stack).slowing;
    bool spoils = stack.item->spoils_after_ms > 0;
    if (slowing == 0) {
        return spoils ? NO_SLOWING : ANY_SLOWING;
    }
    bool keeps_age = spoils || stack.item->is_placeholder;
    return keeps_age ? (Slowings){(uint16_t)slowing, (uint16_t)slowing} : NO_SLOWING;
}

// Inside a bag the greater of two slowings counts: its own, and that of its slot.
Slowings stack_settled_under(Stack stack) {
    Slowings contents = stack.traits ? stack.traits->settled : ANY_SLOWING;
    int64_t of_bag = stack.item->opens ? stack.item->opens->slowing : 0;
    if (of_bag > contents.most) {
        return NO_SLOWING;
    }
    if (of_bag >= contents.least) {
        contents.least = 1;
    }
    return common_slowings(own_slowings(stack), contents);
}

static void add_contents(Traits *traits, const ContainerPlan *plan, uint32_t index, Stack inside) {
    traits->contents[index] = stack_retain(inside);
    totals_count(&traits->totals, plan, index, inside, 1);
    traits->depth = MAX_OF(traits->depth, 1 + stack_depth(inside));
    traits->marks |= inside.marks;
    traits->holds_bound_item |= stack_has_bound_item(inside);
    for (size_t i = 0; stack_bound_name(inside, i); i++) {
        add_bound_name(traits, stack_bound_name(inside, i));
    }
    traits->holds_undroppable |= !stack_can_be_dropped(inside);
    if (stack_is_perishable(inside)) {
        int64_t spoils_ms = stack_first_spoils_ms(inside);
        traits->contents_spoil_ms = MIN_OF(traits->contents_spoil_ms, spoils_ms);
        traits->settled = common_slowings(traits->settled, stack_settled_under(inside));
        traits->is_perishable = true;
    }
}

// One allocation holds the traits, then the contents, the tags and the name.
static Traits *traits_create(Details details, uint32_t length) {
    size_t tag_bytes = details.tags.count * sizeof(Tag);
    Traits *traits = alloc_zeroed(1, sizeof *traits + length * sizeof(Stack) + tag_bytes +
                                         details.bound_to.size + 1);
    Tag *tags = (Tag *)(traits->contents + length);
    char *name = (char *)(tags + details.tags.count);
    for (size_t i = 0; i < details.tags.count; i++) {
        tags[i] = details.tags.at[i];
    }
    slice_copy_text(details.bound_to, name, details.bound_to.size + 1);
    traits->references = 1;
    traits->details =
        (Details){{details.tags.count, tags}, data_retain(details.data), slice_of(name)};
    traits->data_bytes = details_data_bytes(details);
    traits->bound_names[0] = details.bound_to.size ? name : NULL;
    traits->length = length;
    return traits;
}

static Stack assemble(Stack stack, Details details, Age age, const Stack *contents,
                      uint32_t length) {
    REQUIRE(contents || length == 0);
    while (length && contents[length - 1].count == 0) {
        length--;
    }
    stack.traits = NULL;
    if (details_are_plain(details) && details.bound_to.size == 0 && length == 0 &&
        age.slowing == 0) {
        return stack;
    }
    Traits *traits = traits_create(details, length);
    traits->age = age;
    traits->is_perishable = age.slowing != 0;
    traits->contents_spoil_ms = INT64_MAX;
    traits->settled = ANY_SLOWING;
    for (uint32_t i = 0; i < length; i++) {
        if (contents[i].count) {
            add_contents(traits, stack.item->opens, i, contents[i]);
        }
    }
    stack.traits = traits;
    return stack;
}

Stack stack_with(Stack stack, Details details, const Stack *contents, uint32_t length) {
    return assemble(stack, details, stack_age(stack), contents, length);
}

Stack stack_with_age(Stack stack, Age age) {
    if (ages_are_equal(age, stack_age(stack))) {
        return stack_retain(stack);
    }
    return assemble(stack, stack_details(stack), age, stack.traits ? stack.traits->contents : NULL,
                    stack_length(stack));
}

Stack stack_made_at(Stack units, int64_t at_ms) {
    bool spoils = units.item->spoils_after_ms > 0;
    return stack_with_age(units, spoils ? (Age){at_ms, SLOWING_OF_NEW_UNITS} : (Age){0});
}

Stack stack_with_details(Stack stack, Details details) {
    return stack_with(stack, details, stack.traits ? stack.traits->contents : NULL,
                      stack_length(stack));
}

Stack stack_with_binding(Stack stack, Slice name) {
    Details details = stack_details(stack);
    details.bound_to = name;
    return stack_with_details(stack, details);
}

Stack stack_with_contents(Stack bag, const Stack *contents, uint32_t length) {
    if (length == 0 && stack_length(bag) == 0) {
        return stack_retain(bag);
    }
    bag = stack_with(bag, stack_details(bag), contents, length);
    for (uint32_t i = 0; i < length; i++) {
        stack_release(contents[i]);
    }
    return bag;
}

Stack stack_with_slot(Stack bag, uint32_t index, Stack inside) {
    REQUIRE(index < BAG_SLOTS_MAX);
    Stack contents[BAG_SLOTS_MAX];
    uint32_t length = MAX_OF(stack_length(bag), index + 1);
    for (uint32_t i = 0; i < length; i++) {
        contents[i] = i == index ? inside : stack_inside(bag, i);
    }
    return stack_with(bag, stack_details(bag), contents, length);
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
    return stack_with(bag, stack_details(bag), contents, bag.traits->length);
}

Stack stack_create(const Item *item, int64_t count) {
    return stack_with((Stack){.item = item, .count = count}, (Details){item->tags}, NULL, 0);
}
