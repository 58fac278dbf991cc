#include "core/convert.h"
#include "formats/stack_bytes.h"

CofferStack public_stack(Stack stack) {
    return (CofferStack){stack.item, stack.count, MAX_OF(stack.serial, 0), stack.traits,
                         stack.is_turned};
}

CofferSlot public_slot(SlotRef ref) {
    return ref.container
               ? (CofferSlot){ref.container->inventory->handle, ref.container->key, ref.index}
               : coffer_main(-1);
}

double public_weight(int64_t weight) {
    return (double)weight / WEIGHT_UNITS;
}

Stack private_stack(CofferStack stack) {
    return (Stack){.item = stack.item, .count = stack.count, .traits = stack.traits};
}

OwnerName private_owner(CofferOwner owner) {
    return (OwnerName){owner.kind, slice_of(owner.name)};
}

Place private_place(CofferSlot slot) {
    return (Place){slot.inventory, slice_of(slot.container), slot.index};
}

Target private_target(CofferTarget target) {
    return (Target){private_owner(target.owner), target.serial, slice_of(target.container),
                    target.index, target.extent};
}

void convert_to_catalog(Inventory **inventory, Catalog *catalog) {
    Inventory *old = *inventory;
    if (old) {
        Slice key = slice_of(old->layout ? old->layout->key : NULL);
        *inventory =
            inventory_rebase(old, catalog, catalog_layout_in_force(catalog, old->kind, key));
        (*inventory)->orders = old->orders;
        old->orders = (Orders){0};
        inventory_destroy(old);
    }
}
