// What a slot may hold, and the few ways in which units enter and leave slots. Every request is
// built from these, so a rule that is added here binds them all.
#ifndef COFFER_PLACING_H
#define COFFER_PLACING_H

#include "reasons.h"
#include "txn.h"

// The most units of `item` that the slot may hold; 0 if it does not take the item.
uint32_t slot_cap(Spot spot, const Item *item);

// Puts as many of the units as fit into the slot, and returns how many.
uint32_t put(Txn *txn, Spot spot, const Item *item, int64_t count);
void take(Txn *txn, Spot spot, uint32_t count);

// Moves up to `count` units, as many as fit, and returns how many.
uint32_t pour(Txn *txn, Spot from, Spot to, uint32_t count);
// Exchanges two stacks, if each slot may hold the other's.
Reason swap(Txn *txn, Spot a, Spot b);

typedef struct {
    int64_t leftover;
    Spot last; // no container if nothing went in
} Inserted;

// The add rule: tops up stacks of the item in slot order, then opens empty slots in order.
// Only storage takes part.
Inserted insert(Txn *txn, const Inventory *inventory, const Item *item, int64_t count);
// Sends a slot's stack into an inventory by the add rule. What does not fit stays.
Inserted send_across(Txn *txn, Spot from, const Inventory *to);
// Does that for every slot of `from`, and returns whether all of it went.
bool send_all_across(Txn *txn, const Inventory *from, const Inventory *to);

// Takes units from storage in order and, up to `last`, from equipment and the cursor.
// Returns how many were missing.
int64_t withdraw(Txn *txn, const Inventory *inventory, const Item *item, int64_t count,
                 Purpose last);

// Walks the slots of the containers with one purpose, in order.
typedef struct {
    const Inventory *inventory;
    Purpose purpose;
    size_t container;
    uint32_t next;
    Spot spot;
} Walk;

Walk walk_over(const Inventory *inventory, Purpose purpose);
bool walk_next(Walk *walk);

#endif
