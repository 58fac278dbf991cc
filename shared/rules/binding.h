// Who may hold a bound stack, and when a free one binds.
#ifndef COFFER_BINDING_H
#define COFFER_BINDING_H

#include "slots/inventory.h"

// What its stacks bind to: a player's account or else their name, or a chest's mark. May be empty.
Slice binding_name_of(const Inventory *inventory);
// Whether what is bound to that name is at home there.
bool binding_is_at_home(const Inventory *inventory, Slice name);
// Whether that is so for the stack and all inside it. No chest may hold an item with `bound`.
bool binding_allows(const Inventory *inventory, Stack stack);

// The name that the units have once they lie there, by their item and where they came from.
Slice binding_on_arrival(const Container *container, Stack units);
// The units with that name, and a bag's contents with theirs. The caller releases them.
Stack binding_apply(const Container *container, Stack units);
// Whether the two could merge once both had arrived there.
bool stacks_merge_in(const Container *container, Stack a, Stack b);

#endif
