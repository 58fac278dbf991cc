#include "census.h"

#include "cmocka_all.h"

#include <string.h>

typedef struct {
    const ContainerPlan *plan; // may be NULL
    int64_t weight;
    int64_t of_i3;
    int64_t of_k1;
    bool grid_is_covered[32];
} Sums;

static void cover(Sums *sums, uint32_t index, Stack stack) {
    const uint32_t *grid = sums->plan->grid;
    uint32_t width = stack.item->size[stack.is_turned ? 1 : 0];
    uint32_t height = stack.item->size[stack.is_turned ? 0 : 1];
    assert_true(index % grid[0] + width <= grid[0] && index / grid[0] + height <= grid[1]);
    for (uint32_t i = 0; i < width * height; i++) {
        bool *cell = &sums->grid_is_covered[index + i / width * grid[0] + i % width];
        assert_false(*cell);
        *cell = true;
    }
}

static void check_rules(Sums *sums, uint32_t index, Stack stack, int64_t weight) {
    const ContainerPlan *plan = sums->plan;
    assert_true(stack.count <= stack.item->max_stack);
    assert_true(plan->accepts.count == 0 || names_have(&plan->accepts, stack.item->type));
    assert_true(!plan->holds_bags || stack.item->opens);
    if (plan->shape == SHAPE_NAMED) {
        assert_true(stack.count == 1 && stack.item->equip &&
                    strcmp(stack.item->equip, plan->slot_names.at[index]) == 0);
    }
    if (plan->shape == SHAPE_GRID) {
        cover(sums, index, stack);
    }
    sums->weight += weight;
    sums->of_i3 += strcmp(stack.item->key, "i3") == 0 ? stack.count : 0;
    sums->of_k1 += strcmp(stack.item->type, "k1") == 0 ? stack.count : 0;
    assert_true(plan->max_weight == 0 || sums->weight <= plan->max_weight);
    LIST_EACH (i, plan->caps) {
        assert_true((plan->caps.at[i].is_kind ? sums->of_k1 : sums->of_i3) <=
                    plan->caps.at[i].most);
    }
}

// Returns its weight.
static int64_t count_stack(Census *census, Stack stack) {
    int64_t wear = tags_get(stack_tags(stack), slice_of("wear"));
    census->units[stack.item->id - 1] += stack.count;
    census->wear[stack.item->id - 1] += stack.count * wear;
    census->turned += stack.is_turned;
    assert_int_equal(census->marks & stack.marks, 0);
    census->marks |= stack.marks;
    assert_int_equal(stack.serial != 0, wear || stack.item->max_stack == 1);
    if (stack.serial) {
        assert_null(map_get(&census->serials, MAP_KEY(stack.serial)));
        map_put(&census->serials, MAP_KEY(stack.serial), census);
    }
    Sums sums = {stack.item->opens};
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        Stack inside = stack_inside(stack, i);
        if (inside.count) {
            assert_true(i < sums.plan->slots);
            check_rules(&sums, i, inside, count_stack(census, inside));
            census->in_bags++;
        }
    }
    return stack.count * stack.item->weight + sums.weight;
}

Census census_take(const Inventory *inventory) {
    Census census = {0};
    LIST_EACH (i, inventory->containers) {
        const Container *container = inventory->containers.at[i];
        Sums sums = {container->plan};
        for (uint32_t slot = 0; slot < container->slots.count; slot++) {
            Stack stack = container->slots.at[slot].stack;
            int64_t weight = stack.count ? count_stack(&census, stack) : 0;
            assert_true(container->purpose != PURPOSE_BANK || stack.marks == 0);
            census.past_end += stack.count && slot >= container->capacity;
            if (stack.count && sums.plan && slot < container->capacity) {
                check_rules(&sums, slot, stack, weight);
            }
        }
    }
    return census;
}

void assert_nothing_lost(Census before, Census after) {
    assert_memory_equal(before.units, after.units, sizeof before.units);
    assert_memory_equal(before.wear, after.wear, sizeof before.wear);
    map_clear(&before.serials, NULL);
    map_clear(&after.serials, NULL);
}
