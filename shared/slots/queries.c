#include "slots/queries.h"

// A container's sums are those of two loads.
typedef struct {
    const ContainerTotals *at[2];
} Loads;

static Loads loads_of(const Txn *txn, const Container *container) {
    static const ContainerTotals NOTHING;
    if (container_is_window(container)) {
        const Traits *traits = txn_read(txn, container->bag_slot).traits;
        return (Loads){{traits ? &traits->totals : &NOTHING, &NOTHING}};
    }
    return (Loads){{&container->held, txn_mark(txn) ? &container->staged : &NOTHING}};
}

const ContainerPlan *container_plan(const Txn *txn, const Container *container) {
    if (!container_is_window(container)) {
        return container->plan;
    }
    Stack bag = txn_read(txn, container->bag_slot);
    return bag.count == 1 ? bag.item->opens : NULL;
}

uint32_t container_capacity(const Txn *txn, const Container *container) {
    const ContainerPlan *plan = container_plan(txn, container);
    return plan ? plan->slots : container->capacity;
}

static uint32_t slots_at(const Txn *txn, size_t mark, const Container *container) {
    return container_is_window(container)
               ? stack_length(txn_read_at(txn, mark, container->bag_slot))
               : (uint32_t)container->slots.count;
}

uint32_t container_extent(const Txn *txn, const Container *container) {
    uint32_t extent = slots_at(txn, txn_mark(txn), container);
    while (extent && txn_read(txn, (SlotRef){(Container *)container, extent - 1}).count == 0) {
        extent--;
    }
    return extent;
}

bool container_exists(const Txn *txn, const Container *container) {
    return container_capacity(txn, container) || container_extent(txn, container);
}

int64_t container_total(const Txn *txn, const Container *container, const Item *item) {
    Loads loads = loads_of(txn, container);
    return tally_get(&loads.at[0]->tally, item) + tally_get(&loads.at[1]->tally, item);
}

static int64_t total_under(const Tally *tally, const Cap *cap, const Item *item) {
    if (!cap->is_kind) {
        return tally_get(tally, item);
    }
    int64_t total = 0;
    for (uint32_t line = 0; line < tally->room; line++) {
        TallyLine counted = tally->lines[line];
        total += counted.total && item_is_of(counted.item, cap->name) ? counted.total : 0;
    }
    return total;
}

int64_t container_total_under(const Txn *txn, const Container *container, const Cap *cap,
                              const Item *item) {
    Loads loads = loads_of(txn, container);
    int64_t total = 0;
    for (size_t i = 0; i < COUNT_OF(loads.at); i++) {
        total += total_under(&loads.at[i]->tally, cap, item) +
                 total_under(&loads.at[i]->packed, cap, item);
    }
    return total;
}

int64_t container_weight(const Txn *txn, const Container *container) {
    Loads loads = loads_of(txn, container);
    return loads.at[0]->weight + loads.at[1]->weight;
}

bool grid_is_covered(const Txn *txn, SlotRef cell) {
    Loads loads = loads_of(txn, cell.container);
    int stacks = 0;
    for (size_t i = 0; i < COUNT_OF(loads.at); i++) {
        stacks += loads.at[i]->cover ? loads.at[i]->cover[cell.index] : 0;
    }
    return stacks > 0;
}

int64_t inventory_total(const Txn *txn, const Inventory *inventory, const Item *item,
                        Purpose purposes) {
    int64_t total = 0;
    LIST_EACH (i, inventory->containers) {
        const Container *container = inventory->containers.at[i];
        total += container->purpose & purposes ? container_total(txn, container, item) : 0;
    }
    return total;
}

int64_t inventory_weight(const Txn *txn, const Inventory *inventory) {
    int64_t weight = 0;
    LIST_EACH (i, inventory->containers) {
        const Container *container = inventory->containers.at[i];
        bool counts = container->purpose != PURPOSE_BANK && !container_is_window(container);
        weight += counts ? container_weight(txn, container) : 0;
    }
    return weight;
}

void inventory_tally(const Inventory *inventory, Tally *tally) {
    LIST_EACH (i, inventory->containers) {
        const Container *container = inventory->containers.at[i];
        const Tally *own = &loads_of(&CONFIRMED, container).at[0]->tally;
        for (uint32_t line = 0; (container->purpose & PURPOSES_CARRIED) && line < own->room;
             line++) {
            if (own->lines[line].total) {
                tally_add(tally, own->lines[line].item, own->lines[line].total);
            }
        }
    }
}

int64_t inventory_stacks(const Txn *txn, const Inventory *inventory) {
    int64_t stacks = 0;
    LIST_EACH (i, inventory->containers) {
        const Container *container = inventory->containers.at[i];
        stacks += container->held.stacks + (txn_mark(txn) ? container->staged.stacks : 0);
    }
    return stacks;
}

static int64_t container_data_bytes(const Txn *txn, const Container *container) {
    return container->held.data_bytes + (txn_mark(txn) ? container->staged.data_bytes : 0);
}

int64_t inventory_data_bytes(const Txn *txn, const Inventory *inventory) {
    int64_t bytes = 0;
    LIST_EACH (i, inventory->containers) {
        bytes += container_data_bytes(txn, inventory->containers.at[i]);
    }
    return bytes;
}

Walk walk_over(const Txn *txn, const Inventory *inventory, Purpose purposes) {
    return (Walk){.txn = txn,
                  .mark = SIZE_MAX,
                  .inventory = inventory,
                  .purposes = purposes,
                  .containers_end = inventory->containers.count,
                  .slots_end = UINT32_MAX};
}

Walk walk_within(const Txn *txn, SlotRef first, uint32_t end) {
    Walk walk = walk_over(txn, first.container->inventory, PURPOSES_ALL);
    while (walk.inventory->containers.at[walk.container] != first.container) {
        walk.container++;
    }
    walk.containers_end = walk.container + 1;
    walk.next = first.index;
    walk.slots_end = end;
    return walk;
}

bool walk_next(Walk *walk) {
    size_t mark = MIN_OF(walk->mark, txn_mark(walk->txn));
    for (; walk->container < walk->containers_end; walk->container++, walk->next = 0) {
        Container *container = walk->inventory->containers.at[walk->container];
        uint32_t slots =
            container->purpose & walk->purposes ? slots_at(walk->txn, mark, container) : 0;
        while (walk->next < slots && walk->next < walk->slots_end) {
            walk->ref = (SlotRef){container, walk->next++};
            walk->stack = txn_read_at(walk->txn, mark, walk->ref);
            if (walk->stack.count) {
                return true;
            }
        }
    }
    return false;
}
