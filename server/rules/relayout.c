#include "rules/relayout.h"

#include "rules/belt.h"

typedef struct {
    Stack units;
    Container *heir; // the new container of the old one's key, or NULL
} Homeless;

static Container *heir_of(const Container *old, const Inventory *next) {
    Container *heir = inventory_container(next, slice_of(old->key));
    return heir && (heir->purpose == PURPOSE_BANK) == (old->purpose == PURPOSE_BANK) ? heir : NULL;
}

static bool stays_in_its_slot(Txn *txn, const Inventory *next, SlotRef old, Stack stack) {
    char name[SLOT_NAME_BYTES];
    slot_saved_name(old, name);
    SlotRef ref;
    return inventory_locate(next, slice_of(name), &ref) &&
           (ref.container->purpose == PURPOSE_BANK) == (old.container->purpose == PURPOSE_BANK) &&
           slot_put_whole(txn, ref, stack) == REASON_OK;
}

Reason inventory_relayout(Txn *txn, const Inventory *old, const Inventory *next,
                          int64_t *past_end) {
    LIST(Homeless) homeless = {0};
    for (Walk walk = walk_over(&CONFIRMED, old, PURPOSES_ALL); walk_next(&walk);) {
        walk.stack.marks = container_is_carried(walk.ref.container) ? walk.stack.marks : 0;
        if (!container_is_window(walk.ref.container) &&
            !stays_in_its_slot(txn, next, walk.ref, walk.stack)) {
            LIST_ADD(homeless, (Homeless){walk.stack, heir_of(walk.ref.container, next)});
        }
    }
    LIST_EACH (i, homeless) {
        Container *heir = homeless.at[i].heir;
        intake_insert(txn, &(Intake){heir != NULL, {heir}}, &homeless.at[i].units);
    }
    LIST_EACH (i, homeless) {
        inventory_insert(txn, next, &homeless.at[i].units);
    }
    LIST_EACH (i, homeless) {
        if (homeless.at[i].units.count) {
            inventory_put_past_end(txn, next, homeless.at[i].units);
            ++*past_end;
        }
    }
    free(homeless.at);
    belt_tidy(txn, next);
    return inventory_stacks(txn, next) > PLAYER_STACKS_MAX ? REASON_LIMIT_REACHED : REASON_OK;
}
