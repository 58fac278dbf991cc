#include "slots/totals.h"

bool plan_is_grid(const ContainerPlan *plan) {
    return plan && plan->shape == SHAPE_GRID;
}

Footprint grid_footprint(const ContainerPlan *grid, uint32_t index, Stack stack) {
    uint32_t left = index % grid->grid[0];
    uint32_t top = index / grid->grid[0];
    return (Footprint){left, top, left + stack.item->size[stack.is_turned],
                       top + stack.item->size[!stack.is_turned]};
}

static void cover(ContainerTotals *totals, const ContainerPlan *grid, Footprint cells, int sign) {
    totals->cover =
        totals->cover ? totals->cover : alloc_zeroed(grid->slots, sizeof *totals->cover);
    for (uint32_t y = cells.top; y < MIN_OF(cells.bottom, grid->grid[1]); y++) {
        for (uint32_t x = cells.left; x < MIN_OF(cells.right, grid->grid[0]); x++) {
            int16_t *cell = &totals->cover[y * grid->grid[0] + x];
            *cell = (int16_t)(*cell + sign);
        }
    }
}

void totals_count_contents(Tally *packed, Stack bag, int sign) {
    for (uint32_t i = 0; i < stack_length(bag); i++) {
        Stack inside = stack_inside(bag, i);
        tally_add(packed, inside.item, sign * inside.count);
        totals_count_contents(packed, inside, sign);
    }
}

void totals_count(ContainerTotals *totals, const ContainerPlan *plan, uint32_t index, Stack stack,
                  int sign) {
    if (stack.count == 0) {
        return;
    }
    tally_add(&totals->tally, stack.item, sign * stack.count);
    totals->weight += sign * stack_weight(stack);
    totals->stacks += sign * stack_bulk(stack);
    totals->data_bytes += sign * stack_data_bytes(stack);
    if (plan && plan->caps.count && !plan->holds_bags) {
        totals_count_contents(&totals->packed, stack, sign);
    }
    if (plan_is_grid(plan)) {
        cover(totals, plan, grid_footprint(plan, index, stack), sign);
    }
}

void totals_free(ContainerTotals *totals) {
    tally_free(&totals->tally);
    tally_free(&totals->packed);
    free(totals->cover);
}
