// A stack's details and a bag's contents. Traits never change: a change makes new ones, so a
// transaction can drop them. Slots and writes each hold a reference; a Stack value only borrows.
#ifndef COFFER_TRAITS_H
#define COFFER_TRAITS_H

#include "slots/totals.h"

struct CofferTraits {
    size_t references;
    Details details;    // its tags and name lie behind the contents, the name with a NUL
    int64_t data_bytes; // of those details
    ContainerTotals totals;
    Tally packed; // empty until stack_packed needs it
    // Distinct names that it or its contents are bound to, as many as there is room for
    const char *bound_names[BOUND_NAMES_MAX];
    int depth;
    uint32_t marks; // of its contents
    bool holds_bound_item;
    bool holds_undroppable;
    uint32_t length;
    Stack contents[];
};

// These return the stack with new traits, which the caller must release.
Stack stack_with(Stack stack, Details details, const Stack *contents, uint32_t length);
Stack stack_with_details(Stack stack, Details details);
Stack stack_with_binding(Stack stack, Slice name);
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
