#include "rules/auto_arrange.h"

#include "rules/belt.h"

static bool is_listed(const Containers *list, const Container *container, bool by_inventory) {
    LIST_EACH (i, *list) {
        if (by_inventory ? list->at[i]->inventory == container->inventory
                         : list->at[i] == container) {
            return true;
        }
    }
    return false;
}

void auto_arrange(Txn *txn, bool refills_belt) {
    REQUIRE(txn->arranged <= txn_mark(txn));
    size_t mark = txn->arranged;
    Containers sorted = {0};
    Containers belted = {0}; // one for each inventory
    for (size_t i = mark; i < txn->writes.count; i++) {
        SlotRef ref = txn->writes.at[i].ref;
        Container *container = ref.container;
        bool sorts =
            container->plan && container->plan->is_sorted && !is_listed(&sorted, container, false);
        bool fills = belt_length(container->inventory) && !is_listed(&belted, container, true);
        if ((!sorts && !fills) ||
            stacks_are_equal(txn_read_at(txn, mark, ref), txn_read(txn, ref))) {
            continue;
        }
        if (sorts) {
            LIST_ADD(sorted, container);
        }
        if (fills) {
            LIST_ADD(belted, container);
        }
    }
    size_t asked = txn_mark(txn);
    LIST_EACH (i, sorted) {
        container_sort(txn, sorted.at[i]);
    }
    LIST_EACH (i, belted) {
        belt_refill(txn, mark, belted.at[i]->inventory, refills_belt);
    }
    for (size_t i = asked; i < txn->writes.count; i++) {
        txn->writes.at[i].is_automatic = true;
    }
    free(sorted.at);
    free(belted.at);
    txn->arranged = txn_mark(txn);
}
