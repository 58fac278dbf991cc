#include "transaction/worst_ages.h"

// Nothing is rounded until the end, so the order in which ages are noted plays no part.
typedef struct {
    Age oldest;
    int64_t least_slowing;
} Worst;

static bool has_had_its_time(Age age, int64_t now_ms) {
    return age_is_running(age) && age.time_ms <= now_ms;
}

static bool is_older(Age a, Age b, int64_t now_ms) {
    if (has_had_its_time(a, now_ms) && has_had_its_time(b, now_ms)) {
        return a.time_ms < b.time_ms;
    }
    // What each has left under its own slowing is exact, and so is that times the other's.
    int64_t factor_a = age_is_running(a) ? a.slowing : 1;
    int64_t factor_b = age_is_running(b) ? b.slowing : 1;
    return age_left_ms(a, now_ms, a.slowing) * factor_b <
           age_left_ms(b, now_ms, b.slowing) * factor_a;
}

void worst_ages_note(WorstAges *worst, const Item *item, Age age, int64_t now_ms) {
    if (age.slowing == 0) {
        return;
    }
    Worst *kept = map_get(&worst->by_item, MAP_KEY(item));
    if (kept == NULL) {
        kept = NEW(Worst);
        *kept = (Worst){age, age.slowing};
        map_put(&worst->by_item, MAP_KEY(item), kept);
    }
    worst->now_ms = now_ms;
    kept->oldest = is_older(age, kept->oldest, now_ms) ? age : kept->oldest;
    kept->least_slowing = MIN_OF(kept->least_slowing, age.slowing);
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
    int64_t now_ms = worst->now_ms;
    const Worst *kept = map_get(&worst->by_item, MAP_KEY(item));
    if (kept == NULL) {
        return (Age){0};
    }
    int64_t slowing = kept->least_slowing;
    if (has_had_its_time(kept->oldest, now_ms)) {
        return (Age){kept->oldest.time_ms, slowing};
    }
    return age_with_left(age_left_ms(kept->oldest, now_ms, slowing), now_ms, slowing);
}

void worst_ages_clear(WorstAges *worst) {
    map_clear(&worst->by_item, free);
}
