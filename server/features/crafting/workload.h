// What is saved of an owner's timed crafts: a player's queue, or the one craft of a furnace.
#ifndef COFFER_WORKLOAD_H
#define COFFER_WORKLOAD_H

#include "documents/owner.h"

typedef struct {
    Orders orders;
    int64_t due_ms;        // as a Process answers
    int64_t catalog_hash;  // under which that was worked out
    bool has_held_changed; // since the orders were last compared with their held units
    Buffer saved;          // the cell as the store has it
} Workload;

extern const OwnerCells WORKLOAD_CELLS[];

// NULL for an owner that has had none since it was loaded.
Workload *workload_find(const Owner *owner);
Workload *workload_of(Owner *owner);
// As it stands under the present catalog, which may have made it due at once.
int64_t workload_due_ms(const Engine *engine, const Workload *workload);
// Call once it is up to date. It writes only what has changed.
void workload_save(Engine *engine, Owner *owner);
void workload_put_orders(const Owner *owner, Buffer *out);

#endif
