#include "settle.h"

#include "belt.h"

static bool is_listed(const Containers *list, const Container *container, bool by_inventory) {
    LIST_EACH (i, *list) {
        if (by_inventory ? list->at[i]->inventory == container->inventory
                         : list->at[i] == container) {
            return true;
        }
    }
    return false;
}

void settle(Txn *txn, bool refills_belt) {
    size_t mark = txn->settled;
    Containers sorted = {0};
    Containers belted = {0}; // one for each inventory
    for (size_t i = mark; i < txn->writes.count; i++) {
        Spot spot = txn->writes.at[i].spot;
        Container *container = spot.container;
        bool sorts =
            container->plan && container->plan->is_sorted && !is_listed(&sorted, container, false);
        bool fills = belt_length(container->inventory) && !is_listed(&belted, container, true);
        if ((!sorts && !fills) ||
            stacks_are_equal(txn_read_at(txn, mark, spot), txn_read(txn, spot))) {
            continue;
        }
        if (sorts) {
            LIST_ADD(sorted, container);
        }
        if (fills) {
            LIST_ADD(belted, container);
        }
    }
    LIST_EACH (i, sorted) {
        sort_container(txn, sorted.at[i]);
    }
    LIST_EACH (i, belted) {
        belt_settle(txn, mark, belted.at[i]->inventory, refills_belt);
    }
    free(sorted.at);
    free(belted.at);
    txn->settled = txn_mark(txn);
}
