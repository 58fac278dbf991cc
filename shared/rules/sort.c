// Sorting lifts a container's stacks, orders them, and lays them down again from the first slot.
#include "rules/action.h"
#include "rules/auto_arrange.h"

#include <string.h>

typedef struct {
    Stack stack;
    int64_t area; // 0 outside grids
    int64_t category;
    int64_t slot;
} Lifted;

typedef LIST(Lifted) Pile;

static int compare_numbers(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

// Placeholders come last and by key, as each end numbers them itself.
static int compare_items(const Item *a, const Item *b) {
    return a->is_placeholder && b->is_placeholder ? strcmp(a->key, b->key)
                                                  : compare_numbers(a->id, b->id);
}

// Reading data takes time, so it is done only to bring together what may merge.
static int compare_details(Stack a, Stack b) {
    Details of_a = stack_details(a);
    Details of_b = stack_details(b);
    if (of_a.data && of_b.data && !(a.item->merges_tags && a.item->max_stack > 1)) {
        of_b.data = of_a.data;
    }
    return details_compare(of_a, of_b);
}

static int compare_lifted(const void *left, const void *right) {
    const Lifted *a = left;
    const Lifted *b = right;
    int order = compare_numbers(b->area, a->area);
    order = order ? order : compare_numbers(a->category, b->category);
    order = order ? order : compare_items(a->stack.item, b->stack.item);
    order = order ? order : compare_details(a->stack, b->stack);
    order = order ? order : compare_numbers(b->stack.count, a->stack.count);
    if (order) {
        return order;
    }
    return compare_numbers(a->slot, b->slot);
}

// A stack that its slot no longer takes whole stays where it is, since it might not go back.
static Pile lift(Txn *txn, Container *container) {
    const ContainerPlan *plan = container_plan(txn, container);
    uint32_t extent = container_extent(txn, container);
    Pile pile = {0};
    for (SlotRef ref = {container, 0}; ref.index < extent; ref.index++) {
        Stack stack = txn_read(txn, ref);
        if (stack.count && !slot_is_on_hotbar(ref) && stack.count <= slot_cap(txn, ref, stack)) {
            const Item *item = stack.item;
            LIST_ADD(pile, (Lifted){slot_take(txn, ref, stack.count),
                                    plan_is_grid(plan) ? item->size[0] * item->size[1] : 0,
                                    plan ? (int64_t)item_rank_in(item, &plan->categories) : 0,
                                    ref.index});
        }
    }
    return pile;
}

// These two return whether all of it went down.
static bool lay_down_in_grid(Txn *txn, Container *container, const Pile *pile) {
    Intake grid = {1, {container}};
    intake_begin_many(txn, &grid);
    Stack units = {0};
    for (size_t i = 0; i < pile->count && units.count == 0; i++) {
        units = pile->at[i].stack;
        intake_insert(txn, &grid, &units);
    }
    intake_end_many(&grid);
    return units.count == 0;
}

static bool lay_down(Txn *txn, Container *container, const Pile *pile) {
    if (plan_is_grid(container_plan(txn, container))) {
        return lay_down_in_grid(txn, container, pile);
    }
    uint32_t capacity = container_capacity(txn, container);
    SlotRef ref = {container, container->plan ? container->plan->hotbar : 0};
    LIST_EACH (i, *pile) {
        Stack units = pile->at[i].stack;
        while (ref.index < capacity && (slot_put(txn, ref, &units), units.count)) {
            ref.index++;
        }
        if (units.count) {
            return false;
        }
    }
    return true;
}

void container_sort(Txn *txn, Container *container) {
    size_t mark = txn_mark(txn);
    Pile pile = lift(txn, container);
    if (pile.count) {
        qsort(pile.at, pile.count, sizeof *pile.at, compare_lifted);
    }
    if (!lay_down(txn, container, &pile)) {
        txn_rewind(txn, mark);
    }
    free(pile.at);
}

Reason action_sort(PlayerAction *action, const WireSort *sort) {
    const Inventory *inventory = reach_inventory(action->reach, sort->inventory);
    if (inventory == NULL) {
        return REASON_NOT_OPEN;
    }
    if (reach_is_barred(action->reach, sort->inventory, sort->container)) {
        return REASON_NOT_ALLOWED;
    }
    Container *container = inventory_container(inventory, sort->container);
    if (container == NULL || !container_exists(action->txn, container)) {
        return REASON_NO_SUCH_SLOT;
    }
    if (!permits_allow(reach_permits(action->reach, sort->inventory), container, MAY_ARRANGE)) {
        return REASON_NOT_ALLOWED;
    }
    if (container->purpose & (PURPOSE_STORAGE | PURPOSE_BANK)) {
        container_sort(action->txn, container);
    }
    return REASON_OK;
}
