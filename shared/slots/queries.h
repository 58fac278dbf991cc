// Questions about containers and inventories, as a transaction sees them. No sum walks any slots.
#ifndef COFFER_QUERIES_H
#define COFFER_QUERIES_H

#include "slots/txn.h"

// NULL for a container without rules: a plain chest's, the cursor, a lost one, or a bag slot's
// with no bag.
const ContainerPlan *container_plan(const Txn *txn, const Container *container);
uint32_t container_capacity(const Txn *txn, const Container *container);
// One past the last slot that is filled.
uint32_t container_extent(const Txn *txn, const Container *container);
// A lost container, or a bag slot's, exists only while it has a slot.
bool container_exists(const Txn *txn, const Container *container);

int64_t container_total(const Txn *txn, const Container *container, const Item *item);
// The units that count towards one of its caps, with those in closed bags. `item` is one that does.
int64_t container_total_under(const Txn *txn, const Container *container, const Cap *cap,
                              const Item *item);
int64_t container_weight(const Txn *txn, const Container *container);
bool grid_is_covered(const Txn *txn, SlotRef cell);

int64_t inventory_total(const Txn *txn, const Inventory *inventory, const Item *item,
                        Purpose purposes);
// These leave out banks, and the second also what is held.
int64_t inventory_weight(const Txn *txn, const Inventory *inventory);
void inventory_tally(const Inventory *inventory, Tally *tally);
// With banks, and those in bags.
int64_t inventory_stacks(const Txn *txn, const Inventory *inventory);
int64_t inventory_data_bytes(const Txn *txn, const Inventory *inventory);

// Walks the stacks of the containers with one of those purposes, in order.
typedef struct {
    const Txn *txn;
    size_t mark; // that it reads at; SIZE_MAX follows the transaction
    const Inventory *inventory;
    Purpose purposes;
    size_t container;
    size_t containers_end;
    uint32_t next;
    uint32_t slots_end;
    SlotRef ref;
    Stack stack;
} Walk;

Walk walk_over(const Txn *txn, const Inventory *inventory, Purpose purposes);
// Walks one container, from that slot to the one before `end`.
Walk walk_within(const Txn *txn, SlotRef first, uint32_t end);
bool walk_next(Walk *walk);

#endif
