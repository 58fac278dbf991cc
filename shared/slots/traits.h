// A stack's tags and a bag's contents. Traits never change: a change makes new ones, so a
// transaction can drop them. Slots and writes each hold a reference; a Stack value only borrows.
#ifndef COFFER_TRAITS_H
#define COFFER_TRAITS_H

#include "slots/totals.h"

struct CofferTraits {
    size_t references;
    Tags tags;
    ContainerTotals totals;
    int depth;
    uint32_t marks; // of its contents
    bool holds_bound;
    bool holds_undroppable;
    uint32_t length;
    Stack contents[];
};

// These return the stack with new traits, which the caller must release.
Stack stack_with(Stack stack, const Tags *tags, const Stack *contents, uint32_t length);
Stack stack_with_tags(Stack stack, const Tags *tags);
Stack stack_with_slot(Stack bag, uint32_t index, Stack inside);
// A bag whose contents have left the belt and the hand.
Stack stack_closed(Stack bag);
// New units: with `tags` or, if that is NULL, the item's own.
Stack stack_create(const Item *item, int64_t count, const Tags *tags);

Stack stack_retain(Stack stack);
void stack_release(Stack stack);

#endif
