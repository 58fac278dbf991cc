#include "rules/scope.h"

#include "rules/reach.h"
#include "rules/spending.h"

static Reason find_serial(const Txn *txn, const Inventory *inventory, int64_t serial,
                          SlotRef *ref) {
    for (Walk walk = walk_over(txn, inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (walk.stack.serial == serial && walk.ref.container->purpose != PURPOSE_HELD) {
            *ref = walk.ref;
            return REASON_OK;
        }
    }
    return REASON_NO_SUCH_STACK;
}

Reason scope_find(const Txn *txn, const Inventory *inventory, const Target *target, Scope *scope) {
    *scope = (Scope){inventory, (Extent)target->extent};
    if (scope->extent == EXTENT_ALL) {
        return REASON_OK;
    }
    if (scope->extent == EXTENT_CONTAINER) {
        Container *container = scope->ref.container =
            inventory_container(inventory, target->container);
        bool exists =
            container && container->purpose != PURPOSE_HELD && container_exists(txn, container);
        return exists ? REASON_OK : REASON_NO_SUCH_SLOT;
    }
    return target->serial
               ? find_serial(txn, inventory, target->serial, &scope->ref)
               : inventory_find_slot(txn, inventory, target->container, target->slot, &scope->ref);
}

Scope scope_of_all(const Inventory *inventory) {
    return (Scope){inventory, EXTENT_ALL};
}

bool scope_has(const Scope *scope, SlotRef ref) {
    if (scope->extent == EXTENT_ALL) {
        return ref.container->inventory == scope->inventory &&
               (ref.container->purpose & PURPOSES_CARRIED);
    }
    return ref.container == scope->ref.container &&
           (scope->extent == EXTENT_CONTAINER || ref.index == scope->ref.index);
}

Walk scope_walk(const Txn *txn, const Scope *scope) {
    if (scope->extent == EXTENT_ALL) {
        return walk_over(txn, scope->inventory, PURPOSES_CARRIED);
    }
    return walk_within(txn, scope->ref,
                       scope->extent == EXTENT_STACK ? scope->ref.index + 1 : UINT32_MAX);
}

Intake scope_intake(const Scope *scope) {
    return scope->extent == EXTENT_ALL
               ? intake_of(scope->inventory, NULL)
               : (Intake){scope->extent == EXTENT_CONTAINER, {scope->ref.container}};
}

SlotRef scope_insert(Txn *txn, const Scope *scope, Intake *intake, Stack *units) {
    if (scope->extent != EXTENT_STACK) {
        return intake_insert(txn, intake, units);
    }
    return slot_put(txn, scope->ref, units) ? scope->ref : (SlotRef){0};
}

int64_t scope_withdraw(Txn *txn, const Scope *scope, Amount amount) {
    return scope->extent == EXTENT_ALL
               ? inventory_withdraw(txn, scope->inventory, amount, PURPOSES_CARRIED)
               : slots_withdraw(txn, scope_walk(txn, scope), amount);
}
