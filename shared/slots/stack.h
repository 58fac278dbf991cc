// What lies in one slot. It is passed by value; the parts that few stacks have are shared.
#ifndef COFFER_STACK_H
#define COFFER_STACK_H

#include "slots/age.h"
#include "slots/details.h"
#include "slots/tally.h"

typedef struct CofferTraits Traits;

// The belt and the hand point at a stack by marking it, so they follow it with no work of their
// own.
enum { HAND_MARK = 1 << BELT_SLOTS_MAX, BELT_MARKS = HAND_MARK - 1 };

// Where units that are on their way were taken from, as the player who is to get them sees it. Each
// is further in than the one before. Units from outside bind on pickup, and those that were not
// carried are held to the cursor's limits. Those from an undo or from equipment are bound by
// nothing.
typedef enum { FROM_OUTSIDE, FROM_UNDO, FROM_BANK, FROM_CARRIED, FROM_EQUIPMENT } Provenance;

// The empty stack is all zeros.
typedef struct {
    const Item *item;
    int64_t count;
    int64_t serial;       // 0 for none
    const Traits *traits; // NULL for a plain, free stack without contents or age
    uint32_t marks;
    bool is_turned;
    uint8_t came_from; // a Provenance; 0 in a slot
} Stack;

Details stack_details(Stack stack);
Tags stack_tags(Stack stack);
Age stack_age(Stack stack);
// When it, or the first stack inside it, spoils; INT64_MAX for never.
int64_t stack_first_spoils_ms(Stack stack);
// Whether it has details or contents. An age is neither.
bool stack_is_special(Stack stack);
// The slots of its contents, up to the last that is filled.
uint32_t stack_length(Stack stack);
Stack stack_inside(Stack bag, uint32_t index);
// How deep its contents nest: 0 without any.
int stack_depth(Stack stack);
// Itself and all the stacks inside it.
int64_t stack_bulk(Stack stack);
// Likewise, as details_data_bytes.
int64_t stack_data_bytes(Stack stack);
int64_t stack_unit_weight(Stack stack);
int64_t stack_weight(Stack stack);

// The units inside it, at any depth. They are counted when first needed.
const Tally *stack_packed(Stack bag);

// A player has at most two names, so nobody may hold a bag with this many.
enum { BOUND_NAMES_MAX = 3 };

// These look inside bags as well, without a walk. The first gives the distinct names that stacks
// are bound to, and NULL after the last, or after BOUND_NAMES_MAX.
const char *stack_bound_name(Stack stack, size_t index);
bool stack_has_bound_item(Stack stack); // one with `bound`
bool stack_is_bound(Stack stack);       // in either way
bool stack_can_be_dropped(Stack stack);

bool stack_needs_serial(Stack stack);
// Whether they can merge.
bool stacks_are_alike(Stack a, Stack b);
// The same, if they were bound alike.
bool stacks_are_alike_but_for_binding(Stack a, Stack b);
bool stacks_are_equal(Stack a, Stack b);

#endif
