// Questions about containers and inventories, as a transaction sees them. No sum walks any slots.
#ifndef COFFER_SURVEY_H
#define COFFER_SURVEY_H

#include "txn.h"

// NULL for a container without rules: a plain chest's, the cursor, a lost one, or a bag slot's
// with no bag.
const ContainerPlan *plan_of(const Txn *txn, const Container *container);
uint32_t capacity_of(const Txn *txn, const Container *container);
// One past the last slot that is filled.
uint32_t extent_of(const Txn *txn, const Container *container);
// A lost container, or a bag slot's, exists only while it has a slot.
bool container_exists(const Txn *txn, const Container *container);

int64_t total_in(const Txn *txn, const Container *container, const Item *item);
int64_t kind_total_in(const Txn *txn, const Container *container, const char *kind);
int64_t weight_in(const Txn *txn, const Container *container);
bool is_covered(const Txn *txn, Spot cell);

int64_t inventory_total(const Txn *txn, const Inventory *inventory, const Item *item,
                        Purpose purposes);
// These leave out banks.
int64_t inventory_weight(const Txn *txn, const Inventory *inventory);
void inventory_tally(const Inventory *inventory, Tally *tally);
// With banks, and those in bags.
int64_t inventory_stacks(const Txn *txn, const Inventory *inventory);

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
    Spot spot;
    Stack stack;
} Walk;

Walk walk_over(const Txn *txn, const Inventory *inventory, Purpose purposes);
// Walks one container, from that slot to the one before `end`.
Walk walk_within(const Txn *txn, Spot first, uint32_t end);
bool walk_next(Walk *walk);

#endif
