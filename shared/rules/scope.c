#include "scope.h"

#include "reach.h"

static Reason find_serial(const Txn *txn, const Inventory *inventory, int64_t serial, Spot *spot) {
    for (Walk walk = walk_over(txn, inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (walk.stack.serial == serial) {
            *spot = walk.spot;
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
        Container *container = scope->spot.container =
            inventory_container(inventory, target->container);
        return container && container_exists(txn, container) ? REASON_OK : REASON_NO_SUCH_SLOT;
    }
    return target->serial
               ? find_serial(txn, inventory, target->serial, &scope->spot)
               : inventory_spot(txn, inventory, target->container, target->slot, &scope->spot);
}

Scope scope_of_all(const Inventory *inventory) {
    return (Scope){inventory, EXTENT_ALL};
}

bool scope_has(const Scope *scope, Spot spot) {
    if (scope->extent == EXTENT_ALL) {
        return spot.container->inventory == scope->inventory &&
               spot.container->purpose != PURPOSE_BANK;
    }
    return spot.container == scope->spot.container &&
           (scope->extent == EXTENT_CONTAINER || spot.index == scope->spot.index);
}

Walk scope_walk(const Txn *txn, const Scope *scope) {
    if (scope->extent == EXTENT_ALL) {
        return walk_over(txn, scope->inventory, PURPOSES_CARRIED);
    }
    return walk_within(txn, scope->spot,
                       scope->extent == EXTENT_STACK ? scope->spot.index + 1 : UINT32_MAX);
}

Intake scope_intake(const Scope *scope) {
    return scope->extent == EXTENT_ALL
               ? intake_of(scope->inventory, NULL)
               : (Intake){scope->extent == EXTENT_CONTAINER, {scope->spot.container}};
}

Spot scope_insert(Txn *txn, const Scope *scope, Intake *intake, Stack *units) {
    if (scope->extent != EXTENT_STACK) {
        return insert_into(txn, intake, units);
    }
    return put(txn, scope->spot, units) ? scope->spot : (Spot){0};
}

int64_t scope_withdraw(Txn *txn, const Scope *scope, Amount amount) {
    return scope->extent == EXTENT_ALL ? withdraw(txn, scope->inventory, amount, PURPOSES_CARRIED)
                                       : withdraw_within(txn, scope_walk(txn, scope), amount);
}
