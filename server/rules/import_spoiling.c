#include "rules/import_spoiling.h"

static bool is_given(const cJSON *entry, const char *field) {
    const cJSON *value = json_member(entry, field);
    return value && !json_is_unset(value);
}

static bool read_number(const cJSON *entry, const char *field, int64_t least, int64_t most,
                        int64_t *number, Problem *problem) {
    if (!is_given(entry, field) || json_int(json_member(entry, field), least, most, number)) {
        return true;
    }
    return fail(problem, "\"%s\" must be a whole number from %lld to %lld", field, (long long)least,
                (long long)most);
}

bool import_read_clock(const cJSON *top, int64_t *clock_ms, Problem *problem) {
    return read_number(top, "clock_ms", 0, AGE_TIME_MS_MAX, clock_ms, problem);
}

bool import_read_age(const cJSON *entry, ImportClocks clocks, Stack *stack, Problem *problem) {
    bool is_running = is_given(entry, "spoils_at_ms");
    bool is_stopped = is_given(entry, "fresh_for_ms");
    if (is_running && is_stopped) {
        return fail(problem, "give \"spoils_at_ms\" or \"fresh_for_ms\", not both");
    }
    if (!is_running && is_given(entry, "slowing")) {
        return fail(problem, "\"slowing\" needs \"spoils_at_ms\"");
    }
    if (!is_running && !is_stopped) {
        return true;
    }
    Age age = {0, is_running ? 1 : SLOWING_STOPPED};
    if (!read_number(entry, "spoils_at_ms", 0, AGE_TIME_MS_MAX, &age.time_ms, problem) ||
        !read_number(entry, "slowing", 1, SLOWING_MAX, &age.slowing, problem) ||
        !read_number(entry, "fresh_for_ms", 1, AGE_TIME_MS_MAX, &age.time_ms, problem)) {
        return false;
    }
    if (is_running) {
        int64_t time_ms = clocks.world_ms + (age.time_ms - clocks.file_ms);
        age.time_ms = MIN_OF(MAX_OF(time_ms, 0), AGE_TIME_MS_MAX);
    }
    Age as_new = age_of_new(stack->item, clocks.world_ms, age.slowing);
    Stack ageless = *stack;
    *stack = stack_with_age(ageless, as_new.time_ms <= age.time_ms ? as_new : age);
    stack_release(ageless);
    return true;
}

bool import_could_have_spoilt_in(const Txn *txn, SlotRef ref, Stack stack) {
    if (stack_length(stack)) {
        return false;
    }
    for (const Item *source = stack.item->first_source; source; source = source->next_source) {
        Stack before = stack;
        before.item = source;
        if (slot_refusal(txn, ref, before) == REASON_OK ||
            import_could_have_spoilt_in(txn, ref, before)) {
            return true;
        }
    }
    return false;
}
