// What the stacks of a container add up to, kept up to date so that no rule has to walk its slots.
#ifndef COFFER_TOTALS_H
#define COFFER_TOTALS_H

#include "slots/stack.h"
#include "slots/tally.h"

// All zeros is nothing. The sums may be negative, for the difference that a transaction makes.
typedef struct ContainerTotals {
    Tally tally;
    Tally packed; // the units inside its closed bags, if it has caps
    int64_t weight;
    int64_t stacks;     // with those in bags
    int64_t data_bytes; // likewise
    int16_t *cover;     // for each cell of a grid, how many stacks cover it; may be NULL
} ContainerTotals;

// Counts the stack in that slot in (`sign` 1) or out (-1). `plan` may be NULL.
void totals_count(ContainerTotals *totals, const ContainerPlan *plan, uint32_t index, Stack stack,
                  int sign);
// The same for only the units inside a bag, at any depth.
void totals_count_contents(Tally *packed, Stack bag, int sign);
void totals_free(ContainerTotals *totals);

// The cells that a stack covers, from its corner. It may reach past the grid's edges.
typedef struct {
    uint32_t left, top, right, bottom; // the last two are one past
} Footprint;

bool plan_is_grid(const ContainerPlan *plan);
Footprint grid_footprint(const ContainerPlan *grid, uint32_t index, Stack stack);

#endif
