#include "load.h"

bool is_grid(const ContainerPlan *plan) {
    return plan && plan->shape == SHAPE_GRID;
}

Footprint footprint_of(const ContainerPlan *grid, uint32_t index, Stack stack) {
    uint32_t left = index % grid->grid[0];
    uint32_t top = index / grid->grid[0];
    return (Footprint){left, top, left + stack.item->size[stack.is_turned],
                       top + stack.item->size[!stack.is_turned]};
}

static void cover(Load *load, const ContainerPlan *grid, Footprint cells, int sign) {
    load->cover = load->cover ? load->cover : alloc_zeroed(grid->slots, sizeof *load->cover);
    for (uint32_t y = cells.top; y < MIN_OF(cells.bottom, grid->grid[1]); y++) {
        for (uint32_t x = cells.left; x < MIN_OF(cells.right, grid->grid[0]); x++) {
            int16_t *cell = &load->cover[y * grid->grid[0] + x];
            *cell = (int16_t)(*cell + sign);
        }
    }
}

void load_count(Load *load, const ContainerPlan *plan, uint32_t index, Stack stack, int sign) {
    if (stack.count == 0) {
        return;
    }
    tally_add(&load->tally, stack.item, sign * stack.count);
    load->weight += sign * stack_weight(stack);
    load->stacks += sign * stack_bulk(stack);
    if (is_grid(plan)) {
        cover(load, plan, footprint_of(plan, index, stack), sign);
    }
}

void load_free(Load *load) {
    tally_free(&load->tally);
    free(load->cover);
}
