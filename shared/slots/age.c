#include "slots/age.h"

bool age_is_valid(Age age) {
    return age.time_ms >= 0 && age.time_ms <= AGE_TIME_MS_MAX &&
           (age_is_running(age) || (age.slowing == SLOWING_STOPPED && age.time_ms > 0));
}

bool age_is_running(Age age) {
    return age.slowing >= 1 && age.slowing <= SLOWING_MAX;
}

bool ages_are_equal(Age a, Age b) {
    return a.time_ms == b.time_ms && a.slowing == b.slowing;
}

static int64_t factor_of(int64_t slowing) {
    REQUIRE(slowing >= 1 && (slowing <= SLOWING_MAX || slowing == SLOWING_STOPPED));
    return slowing == SLOWING_STOPPED ? 1 : slowing;
}

int64_t age_left_ms(Age age, int64_t now_ms, int64_t slowing) {
    int64_t left_ms = age_is_running(age) ? MAX_OF(age.time_ms - now_ms, 0) : age.time_ms;
    return MIN_OF(left_ms, AGE_TIME_MS_MAX) * factor_of(slowing) / factor_of(age.slowing);
}

Age age_with_left(int64_t left_ms, int64_t now_ms, int64_t slowing) {
    left_ms = MIN_OF(left_ms, AGE_TIME_MS_MAX);
    if (slowing == SLOWING_STOPPED && left_ms > 0) {
        return (Age){left_ms, slowing};
    }
    return (Age){MIN_OF(now_ms + left_ms, AGE_TIME_MS_MAX), factor_of(slowing)};
}

Age age_of_new(const Item *item, int64_t at_ms, int64_t slowing) {
    if (item->spoils_after_ms == 0) {
        return (Age){0};
    }
    return age_with_left(item->spoils_after_ms * factor_of(slowing), at_ms, slowing);
}
