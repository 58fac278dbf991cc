#include "rules/accepting.h"

#include "rules/binding.h"

#include <string.h>

static bool is_made_for(const Item *item, const char *slot) {
    return (item->equip && strcmp(item->equip, slot) == 0) || names_have(&item->slot_tags, slot);
}

// What is in an open bag is for that bag's own filter to judge.
static bool passes_filter(const ContainerPlan *plan, Stack stack) {
    if (plan == NULL || plan->accepts.count == 0 || stack.count == 0) {
        return true;
    }
    const Tally *packed = stack_packed(plan->holds_bags ? (Stack){0} : stack);
    for (uint32_t line = 0; line < packed->room; line++) {
        if (packed->lines[line].total && !kinds_accept(&plan->accepts, packed->lines[line].item)) {
            return false;
        }
    }
    return kinds_accept(&plan->accepts, stack.item);
}

int64_t slot_cap(const Txn *txn, SlotRef ref, Stack units) {
    const Container *container = ref.container;
    if (ref.index >= container_capacity(txn, container) ||
        (container->purpose == PURPOSE_OUTPUT && !txn->may_fill_take_only) ||
        !passes_filter(container_plan(txn, container), units) ||
        !binding_allows(container->inventory, units) ||
        (container_is_window(container) && stack_depth(units) >= BAG_DEPTH_MAX)) {
        return 0;
    }
    if (container->purpose != PURPOSE_EQUIPMENT) {
        return units.item->max_stack;
    }
    return container_holds_bags(container) ? units.item->opens != NULL
                                           : is_made_for(units.item, slot_name(ref));
}
