// Between the types of coffer.h and those of the rules and the wire. Nothing is checked.
#ifndef COFFER_CONVERT_H
#define COFFER_CONVERT_H

#include "coffer.h"
#include "slots/inventory.h"

CofferStack public_stack(Stack stack);
CofferSlot public_slot(SlotRef ref);
double public_weight(int64_t weight);

Stack private_stack(CofferStack stack);
OwnerName private_owner(CofferOwner owner);
Place private_place(CofferSlot slot);
Target private_target(CofferTarget target);

// Puts the same stacks under another catalog in its place. `*inventory` may be NULL.
void convert_to_catalog(Inventory **inventory, Catalog *catalog);

#endif
