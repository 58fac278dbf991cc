#include "placing.h"

#include <string.h>

uint32_t slot_cap(Spot spot, const Item *item) {
    if (spot.index >= spot.container->capacity) {
        return 0;
    }
    if (spot.container->purpose == PURPOSE_EQUIPMENT) {
        return item->equip && strcmp(item->equip, spot_slot_name(spot)) == 0;
    }
    return item->max_stack;
}

// A placeholder's real cap is unknown, so its stacks never grow.
static bool merges_with(Stack stack, const Item *item) {
    return stack.count == 0 || (stack.item == item && !item->is_placeholder);
}

uint32_t put(Txn *txn, Spot spot, const Item *item, int64_t count) {
    Stack there = txn_read(txn, spot);
    int64_t room = merges_with(there, item) ? (int64_t)slot_cap(spot, item) - there.count : 0;
    if (room <= 0 || count <= 0) {
        return 0;
    }
    uint32_t placed = (uint32_t)MIN_OF(room, count);
    txn_write(txn, spot, (Stack){item, there.count + placed});
    return placed;
}

void take(Txn *txn, Spot spot, uint32_t count) {
    Stack there = txn_read(txn, spot);
    REQUIRE(count <= there.count);
    if (count) {
        txn_write(txn, spot, (Stack){there.item, there.count - count});
    }
}

uint32_t pour(Txn *txn, Spot from, Spot to, uint32_t count) {
    Stack source = txn_read(txn, from);
    uint32_t moved = source.count ? put(txn, to, source.item, MIN_OF(count, source.count)) : 0;
    take(txn, from, moved);
    return moved;
}

Reason swap(Txn *txn, Spot a, Spot b) {
    Stack from_a = txn_read(txn, a);
    Stack from_b = txn_read(txn, b);
    uint32_t cap_in_b = slot_cap(b, from_a.item);
    uint32_t cap_in_a = slot_cap(a, from_b.item);
    if (cap_in_a == 0 || cap_in_b == 0) {
        return REASON_NOT_ACCEPTED;
    }
    if (from_a.count > cap_in_b || from_b.count > cap_in_a) {
        return REASON_OVER_CAP;
    }
    txn_write(txn, a, from_b);
    txn_write(txn, b, from_a);
    return REASON_OK;
}

Inserted insert(Txn *txn, const Inventory *inventory, const Item *item, int64_t count) {
    Inserted inserted = {.leftover = count};
    for (int opening = 0; opening <= 1; opening++) {
        for (Walk walk = walk_over(inventory, PURPOSE_STORAGE);
             inserted.leftover && walk_next(&walk);) {
            if (txn_read(txn, walk.spot).item == (opening ? NULL : item)) {
                uint32_t placed = put(txn, walk.spot, item, inserted.leftover);
                inserted.leftover -= placed;
                inserted.last = placed ? walk.spot : inserted.last;
            }
        }
    }
    return inserted;
}

Inserted send_across(Txn *txn, Spot from, const Inventory *to) {
    Stack stack = txn_read(txn, from);
    Inserted inserted = insert(txn, to, stack.item, stack.count);
    take(txn, from, stack.count - (uint32_t)inserted.leftover);
    return inserted;
}

bool send_all_across(Txn *txn, const Inventory *from, const Inventory *to) {
    bool all_went = true;
    for (Walk walk = walk_over(from, PURPOSE_STORAGE); walk_next(&walk);) {
        all_went &= send_across(txn, walk.spot, to).leftover == 0;
    }
    return all_went;
}

int64_t withdraw(Txn *txn, const Inventory *inventory, const Item *item, int64_t count,
                 Purpose last) {
    for (Purpose purpose = PURPOSE_STORAGE; purpose <= last; purpose++) {
        for (Walk walk = walk_over(inventory, purpose); count && walk_next(&walk);) {
            Stack stack = txn_read(txn, walk.spot);
            uint32_t taken = stack.item == item ? (uint32_t)MIN_OF(count, stack.count) : 0;
            take(txn, walk.spot, taken);
            count -= taken;
        }
    }
    return count;
}

Walk walk_over(const Inventory *inventory, Purpose purpose) {
    return (Walk){.inventory = inventory, .purpose = purpose};
}

bool walk_next(Walk *walk) {
    for (; walk->container < walk->inventory->containers.count; walk->container++) {
        Container *container = walk->inventory->containers.at[walk->container];
        if (container->purpose == walk->purpose && walk->next < container->slots.count) {
            walk->spot = (Spot){container, walk->next++};
            return true;
        }
        walk->next = 0;
    }
    return false;
}
