#include "transaction/worst_ages.h"

static Age worse_of(Age a, Age b, int64_t now_ms) {
    int64_t slowing = MIN_OF(a.slowing, b.slowing);
    if (a.slowing == b.slowing) {
        return (Age){MIN_OF(a.time_ms, b.time_ms), slowing};
    }
    int64_t of_a = age_left_ms(a, now_ms, slowing);
    int64_t of_b = age_left_ms(b, now_ms, slowing);
    return age_with_left(MIN_OF(of_a, of_b), now_ms, slowing);
}

void worst_ages_note(WorstAges *worst, const Item *item, Age age, int64_t now_ms) {
    if (age.slowing == 0) {
        return;
    }
    Age *kept = map_get(&worst->by_item, MAP_KEY(item));
    if (kept == NULL) {
        kept = NEW(Age);
        *kept = age;
        map_put(&worst->by_item, MAP_KEY(item), kept);
    }
    *kept = worse_of(*kept, age, now_ms);
}

void worst_ages_note_stack(WorstAges *worst, Stack stack, int64_t now_ms) {
    if (stack.count == 0 || !stack_is_perishable(stack)) {
        return;
    }
    worst_ages_note(worst, stack.item, stack_age(stack), now_ms);
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        worst_ages_note_stack(worst, stack_inside(stack, i), now_ms);
    }
}

Age worst_age_of(const WorstAges *worst, const Item *item) {
    const Age *kept = map_get(&worst->by_item, MAP_KEY(item));
    return kept ? *kept : (Age){0};
}

void worst_ages_clear(WorstAges *worst) {
    map_clear(&worst->by_item, free);
}
