// Sorting lifts a container's stacks, orders them, and lays them down again from the first slot.
#include "play.h"

#include <string.h>

// By id, larger stacks first. Placeholders come last and by key, as each end numbers them itself.
static int compare_stacks(const void *left, const void *right) {
    const Stack *a = left;
    const Stack *b = right;
    if (a->item == b->item) {
        return (a->count < b->count) - (a->count > b->count);
    }
    if (a->item->is_placeholder && b->item->is_placeholder) {
        return strcmp(a->item->key, b->item->key);
    }
    return a->item->id < b->item->id ? -1 : 1;
}

// A stack above a lowered cap stays where it is, since it might not fit once split.
static Amounts lift(Txn *txn, Container *container) {
    Amounts lifted = {0};
    for (Spot spot = {container, 0}; spot.index < container->capacity; spot.index++) {
        Stack stack = txn_read(txn, spot);
        if (stack.count && stack.count <= slot_cap(spot, stack.item)) {
            LIST_ADD(lifted, stack);
            take(txn, spot, stack.count);
        }
    }
    return lifted;
}

static void lay_down(Txn *txn, Container *container, const Amounts *stacks) {
    Spot spot = {container, 0};
    LIST_EACH (i, *stacks) {
        Stack stack = stacks->at[i];
        while ((stack.count -= put(txn, spot, stack.item, stack.count))) {
            spot.index++;
        }
    }
}

// A container that the catalog has taken away ceases to exist once it is drained.
static bool exists(const Txn *txn, Container *container) {
    bool has_slot = container->capacity > 0;
    for (Spot spot = {container, 0}; !has_slot && spot.index < container->slots.count;
         spot.index++) {
        has_slot = txn_read(txn, spot).count > 0;
    }
    return has_slot;
}

Reason play_sort(Play *game, const WireSort *sort) {
    const Inventory *inventory = reach_inventory(game->reach, sort->inventory);
    Container *container = inventory ? inventory_container(inventory, sort->container) : NULL;
    if (container == NULL || !exists(game->txn, container)) {
        return inventory ? REASON_NO_SUCH_SLOT : REASON_NOT_OPEN;
    }
    if (container->purpose != PURPOSE_STORAGE) {
        return REASON_OK;
    }
    Amounts stacks = lift(game->txn, container);
    if (stacks.count) {
        qsort(stacks.at, stacks.count, sizeof *stacks.at, compare_stacks);
    }
    lay_down(game->txn, container, &stacks);
    free(stacks.at);
    return REASON_OK;
}
