// A stack's details and age, and a bag's contents. Traits never change: a change makes new ones, so
// a transaction can drop them. Slots and writes each hold a reference; a Stack value only borrows.
#ifndef COFFER_TRAITS_H
#define COFFER_TRAITS_H

#include "slots/totals.h"

struct CofferTraits {
    size_t references;
    Details details;    // its tags and name lie behind the contents, the name with a NUL
    int64_t data_bytes; // of those details
    Age age;
    int64_t contents_spoil_ms; // as stack_first_spoils_ms
    ContainerTotals totals;
    Tally packed; // empty until stack_packed needs it
    // Distinct names that it or its contents are bound to, as many as there is room for
    const char *bound_names[BOUND_NAMES_MAX];
    int depth;
    Slowings settled; // of the bag's own slots, under which its contents have the right ages
    uint32_t marks;   // of its contents
    bool holds_bound_item;
    bool holds_undroppable;
    bool is_perishable; // it has an age, or something inside it is perishable
    uint32_t length;
    Stack contents[];
};

// Whether it, or anything inside it, has an age or is to get one.
static inline bool stack_is_perishable(Stack stack) {
    return stack.item->spoils_after_ms || (stack.traits && stack.traits->is_perishable);
}

// The slowings of the slots in which neither it nor its contents would get another age.
Slowings stack_settled_under(Stack stack);

// These return the stack with new traits, which the caller must release. What they are not given
// stays as it was.
Stack stack_with(Stack stack, Details details, const Stack *contents, uint32_t length);
Stack stack_with_details(Stack stack, Details details);
Stack stack_with_binding(Stack stack, Slice name);
Stack stack_with_age(Stack stack, Age age);
// New units, in no slot yet, that count as made at that past time and not when they are placed.
Stack stack_made_at(Stack units, int64_t at_ms);
// Takes over the caller's references to the contents.
Stack stack_with_contents(Stack bag, const Stack *contents, uint32_t length);
Stack stack_with_slot(Stack bag, uint32_t index, Stack inside);
// A bag whose contents have left the belt and the hand.
Stack stack_closed(Stack bag);
// New units, with the item's own tags.
Stack stack_create(const Item *item, int64_t count);

Stack stack_retain(Stack stack);
void stack_release(Stack stack);

#endif
