// The add rule, and the moves that use it.
#include "placing.h"

static void top_up(Txn *txn, Container *container, Stack *units, Spot *last) {
    uint32_t extent = total_in(txn, container, units->item) ? extent_of(txn, container) : 0;
    for (Spot spot = {container, 0}; units->count && spot.index < extent; spot.index++) {
        if (txn_read(txn, spot).item == units->item && put(txn, spot, units)) {
            *last = spot;
        }
    }
}

static void open_slots(Txn *txn, Container *container, Stack *units, Spot *last) {
    uint32_t capacity = capacity_of(txn, container);
    for (Spot spot = {container, 0}; units->count && spot.index < capacity; spot.index++) {
        if (txn_read(txn, spot).count || !lies_free(txn, spot, *units)) {
            continue;
        }
        if (put(txn, spot, units)) {
            *last = spot;
        } else if (spot_slot_name(spot) == NULL) {
            return; // the container's other slots would say the same
        }
    }
}

static void open_cells(Txn *txn, Container *grid, Stack *units, Spot *last) {
    bool was_turned = units->is_turned;
    for (int turned = 0; turned <= can_turn(units->item); turned++) {
        units->is_turned = turned;
        open_slots(txn, grid, units, last);
    }
    units->is_turned = was_turned;
}

Spot insert_into(Txn *txn, Container *const *containers, size_t count, Stack *units) {
    Spot last = {0};
    for (size_t i = 0; i < count && units->count; i++) {
        top_up(txn, containers[i], units, &last);
    }
    for (size_t i = 0; i < count && units->count; i++) {
        (is_grid(plan_of(txn, containers[i])) ? open_cells : open_slots)(txn, containers[i], units,
                                                                         &last);
    }
    return last;
}

Spot insert(Txn *txn, const Inventory *inventory, Stack *units) {
    return insert_into(txn, inventory->intake.at, inventory->intake.count, units);
}

int64_t insert_new(Txn *txn, const Inventory *inventory, Amount amount) {
    Stack units = stack_create(amount.item, amount.count, NULL);
    insert(txn, inventory, &units);
    stack_release(units);
    return units.count;
}

// As in `pour`, a part is taken anew once it is known how large it can be.
int64_t send_across(Txn *txn, Spot from, int64_t count, const Inventory *to) {
    Container *targets[CONTAINERS_MAX + OPEN_BAGS_MAX];
    size_t target_count = 0;
    LIST_EACH (i, to->intake) {
        Container *target = to->intake.at[i];
        if (from.container->inventory != to ||
            (target != from.container && target->purpose == PURPOSE_STORAGE)) {
            targets[target_count++] = target;
        }
    }
    for (size_t mark = txn_mark(txn); count; txn_rewind(txn, mark)) {
        Stack units = take(txn, from, count);
        insert_into(txn, targets, target_count, &units);
        count -= units.count;
        if (units.count == 0) {
            break;
        }
    }
    return count;
}

int64_t send_all_across(Txn *txn, const Inventory *from, const Inventory *to) {
    int64_t stayed = 0;
    for (Walk walk = walk_over(txn, from, PURPOSE_STORAGE); walk_next(&walk);) {
        stayed += walk.stack.count - send_across(txn, walk.spot, walk.stack.count, to);
    }
    return stayed;
}
