#include "rules/relayout.h"

#include "rules/belt.h"

typedef struct {
    Stack units;
    Container *successor; // the new container of the old one's key, or NULL
} Displaced;

static Container *successor_of(const Container *old, const Inventory *next) {
    Container *successor = inventory_container(next, slice_of(old->key));
    return successor && (successor->purpose == PURPOSE_BANK) == (old->purpose == PURPOSE_BANK)
               ? successor
               : NULL;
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
    REQUIRE(old != next && inventory_stacks(txn, next) == 0);
    LIST(Displaced) displaced = {0};
    for (Walk walk = walk_over(&CONFIRMED, old, PURPOSES_ALL); walk_next(&walk);) {
        walk.stack.marks = container_is_carried(walk.ref.container) ? walk.stack.marks : 0;
        walk.stack.came_from = FROM_EQUIPMENT; // the player has done nothing to bind it
        if (!container_is_window(walk.ref.container) &&
            !stays_in_its_slot(txn, next, walk.ref, walk.stack)) {
            LIST_ADD(displaced, (Displaced){walk.stack, successor_of(walk.ref.container, next)});
        }
    }
    LIST_EACH (i, displaced) {
        Container *successor = displaced.at[i].successor;
        intake_insert(txn, &(Intake){successor != NULL, {successor}}, &displaced.at[i].units);
    }
    LIST_EACH (i, displaced) {
        inventory_insert(txn, next, &displaced.at[i].units);
    }
    LIST_EACH (i, displaced) {
        if (displaced.at[i].units.count) {
            inventory_put_past_end(txn, next, displaced.at[i].units);
            ++*past_end;
        }
    }
    free(displaced.at);
    belt_tidy(txn, next);
    bool is_too_much = inventory_stacks(txn, next) > PLAYER_STACKS_MAX ||
                       inventory_data_bytes(txn, next) > PLAYER_DATA_BYTES_MAX;
    return is_too_much ? REASON_LIMIT_REACHED : REASON_OK;
}
