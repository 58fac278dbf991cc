#include "rules/permits.h"

#include <string.h>

const Permit *permits_find(const Permits *permits, const char *container) {
    static const Permit EVERYTHING = {.verbs = MAY_ALL};
    if (permits == NULL || permits->count == 0) {
        return &EVERYTHING;
    }
    size_t index = permits->count - 1;
    while (index && strcmp(permits->at[index].container, container) != 0) {
        index--;
    }
    return &permits->at[index];
}

bool permits_allow(const Permits *permits, const Container *container, unsigned verb) {
    return (permits_find(permits, container->key)->verbs & verb) == verb;
}

Permit *permits_quota_of(const Permits *permits, const Container *container) {
    const Permit *permit = permits_find(permits, container->key);
    if (permit->quota == 0) {
        return NULL;
    }
    return &permits->at[permit->is_shared ? 0 : permit - permits->at];
}

void permits_forget_spent(Permits *permits) {
    for (size_t i = 0; permits && i < permits->count; i++) {
        permits->at[i].spent = 0;
    }
}

int64_t stack_counted_units(Stack stack) {
    int64_t units = stack.count;
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        units += stack_counted_units(stack_inside(stack, i));
    }
    return units;
}

int64_t permits_most_to_take(const Permits *permits, const Container *container, Stack stack) {
    if (!permits_allow(permits, container, MAY_WITHDRAW)) {
        return 0;
    }
    const Permit *quota = permits_quota_of(permits, container);
    if (quota == NULL || stack_counted_units(stack) <= quota->left - quota->spent) {
        return stack.count;
    }
    return stack_length(stack) ? 0 : MAX_OF(quota->left - quota->spent, 0);
}

Permits permits_copy(const Permits *permits) {
    Permits copy = {0};
    for (size_t i = 0; permits && i < permits->count; i++) {
        LIST_ADD(copy, permits->at[i]);
    }
    return copy;
}

void permits_note_taken(Permits *copy, const Container *container, Stack stack, int64_t count) {
    REQUIRE(count >= 0 && count <= stack.count);
    Permit *quota = permits_quota_of(copy, container);
    if (quota) {
        quota->spent += count == stack.count ? stack_counted_units(stack) : count;
    }
}

Inventory permits_narrow(const Permits *permits, const Inventory *chest) {
    REQUIRE(chest->kind == OWNER_CHEST);
    Inventory narrowed = *chest;
    narrowed.containers = narrowed.intake = (Containers){0};
    narrowed.first_lost = 0;
    LIST_EACH (i, chest->containers) {
        if (permits_allow(permits, chest->containers.at[i], MAY_VIEW)) {
            LIST_ADD(narrowed.containers, chest->containers.at[i]);
            narrowed.first_lost += i < chest->first_lost;
        }
    }
    LIST_EACH (i, chest->intake) {
        if (permits_allow(permits, chest->intake.at[i], MAY_DEPOSIT)) {
            LIST_ADD(narrowed.intake, chest->intake.at[i]);
        }
    }
    return narrowed;
}

void narrowed_free(Inventory *narrowed) {
    free(narrowed->containers.at);
    free(narrowed->intake.at);
}
